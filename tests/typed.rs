use threadgrid::syntax::typed::{self, Reading, TypedError};

#[test]
fn ids_as_people_type_them() {
    for text in [
        "(9, 7, 0)",
        "9,7,0",
        "9 7 0",
        "uint3(9,7,0)",
        "９，７，０",
        " [9, 7, 0] ",
        "{9,7,0}",
        "vec3u(9u, 7u, 0u);",
        "id = (9, 7, 0)",
        "9\u{a0}7\u{3000}0",
        "(8+1, 4+3, 0)",
        "x=9, y=7, z=0",
        "9,7,0.",
    ] {
        assert_eq!(typed::id(text, 2), Ok(vec![9, 7, 0]), "{text}");
    }
    assert_eq!(typed::id("9, 7", 2), Ok(vec![9, 7]));
    assert_eq!(typed::id("3 × 2 × 1", 2), Ok(vec![3, 2, 1]));
    assert_eq!(typed::id("1,920 x 1,080", 2), Ok(vec![1920, 1080]));
    assert_eq!(typed::id("1,919, 1,079, 0", 2), Ok(vec![1919, 1079, 0]));
    assert_eq!(typed::id("1,024", 1), Ok(vec![1024]));
    assert_eq!(typed::id("1,240", 2), Ok(vec![1, 240]));
    assert_eq!(typed::id("1,2,3,4", 3), Err(TypedError::TooManyNumbers));
}

#[test]
fn counts_as_people_type_them() {
    for text in [
        "6",
        "3 × 2 × 1",
        "3x2x1",
        "3*2",
        "6 groups",
        "6개",
        "총 6개입니다.",
        "６",
        "3 x 2 = 6",
        "(6)",
        "6 blocks",
        "06",
    ] {
        assert_eq!(typed::count(text), Ok(6), "{text}");
    }
    assert_eq!(typed::count("1,024"), Ok(1024));
    assert_eq!(typed::count("1 048 576"), Ok(1 << 20));
    for text in ["3, 2, 1", "4k", "4천", "six", "", "6 7"] {
        assert!(typed::count(text).is_err(), "{text}");
    }
}

#[test]
fn a_size_field_takes_a_whole_tuple() {
    for text in [
        "8x4",
        "8 × 4 × 1",
        "8X4x1",
        "(8, 4, 1)",
        "8,4",
        "8 4",
        "[numthreads(8,4,1)]",
        "Dispatch(8, 4, 1);",
        "@workgroup_size(8, 4)",
        "layout(local_size_y = 4, local_size_x = 8) in;",
        "dim3 block(8, 4);",
        "MTLSize(width: 8, height: 4, depth: 1)",
    ] {
        let sizes = typed::sizes(text).unwrap();
        assert!(
            sizes.is_tuple && [8, 4, 1].starts_with(&sizes.values) && sizes.values.len() > 1,
            "{text}: {sizes:?}"
        );
    }
    assert_eq!(typed::sizes("(256,256)").unwrap().values, [256, 256]);
    assert_eq!(typed::sizes("128,128,1").unwrap().values, [128, 128, 1]);
    assert_eq!(typed::sizes("1,920 × 1,080").unwrap().values, [1920, 1080]);
    assert_eq!(typed::sizes("10x40").unwrap().values, [10, 40]);
}

#[test]
fn a_size_field_owns_up_to_its_reading() {
    let read = |text| typed::sizes(text).map(|sizes| (sizes.values, sizes.reading));
    assert_eq!(read("64"), Ok((vec![64], None)));
    assert_eq!(read("0x40"), Ok((vec![64], Some(Reading::OneNumber(64)))));
    assert_eq!(read("1,920"), Ok((vec![1920], Some(Reading::OneNumber(1920)))));
    assert_eq!(read("(1080 + 15) / 16"), Ok((vec![68], Some(Reading::OneNumber(68)))));
    assert!(
        matches!(read("1080/16"), Ok((values, Some(Reading::RoundedDown(_)))) if values == [67])
    );
}

#[test]
fn bad_sizes_name_their_cause() {
    use TypedError::*;
    let (huge, long) = ("9".repeat(60), "1+".repeat(200));
    for (text, error) in [
        ("", Empty),
        (" ", Empty),
        ("-3", Negative),
        ("−3", Negative),
        ("1.5", Fraction),
        (&huge, TooLarge),
        ("1e30", TooLarge),
        ("abc", Unreadable),
        ("2^4", Unreadable),
        ("8/0", DivisionByZero),
        ("8*", Unfinished),
        (&long, TooLong),
        ("1,2,3,4", TooManyNumbers),
    ] {
        assert_eq!(typed::sizes(text), Err(error), "{text}");
    }
}
