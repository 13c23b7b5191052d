use threadgrid::model::Axis;
use threadgrid::model::launch::Unit;
use threadgrid::typed::{self, LaunchField, Readings, SizeNote, TypedError};

fn id(text: &str, rank: usize) -> Result<[u64; 3], TypedError> {
    Ok(Readings::of(text)?.axes(rank, 0)?.to_array())
}

fn count(text: &str) -> Result<u128, TypedError> {
    Readings::of(text)?.count()
}

fn ambiguous<T>(first: &str, second: &str) -> Result<T, TypedError> {
    Err(TypedError::Ambiguous(first.into(), second.into()))
}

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
        "(9, 7, 0)입니다",
        "정답은 (9, 7, 0)이에요",
        "\u{202d}9\u{202c}, \u{2066}7\u{2069}",
        "(2×4+1, 1x4+3)",
        "(2, 1, 0) × (4, 4, 1) + (1, 3, 0)",
        "= (8, 4, 0) + (1, 3, 0)",
        "→ (9, 7, 0)",
        "y: 7, x: 9",
        "(x=9, y=7)",
        "x = 2*4+1 = 9, y = 1*4+3 = 7",
        "SV_DispatchThreadID = (9, 7, 0)  // computed",
    ] {
        assert_eq!(id(text, 2), Ok([9, 7, 0]), "{text}");
    }
    assert_eq!(id("9, 7", 2), Ok([9, 7, 0]));
    assert_eq!(id("3 × 2 × 1", 2), Ok([3, 2, 1]));
    assert_eq!(id("1,920 x 1,080", 2), Ok([1920, 1080, 0]));
    assert_eq!(id("1,919, 1,079, 0", 2), Ok([1919, 1079, 0]));
    assert_eq!(id("1,024", 1), Ok([1024, 0, 0]));
    assert_eq!(id("1,240", 2), Ok([1, 240, 0]));
    for text in ["1 × 5 + 3", "1x5+3", "2 × 4", "1 group × 5 + 3", "8, 0, 0"] {
        assert_eq!(id(text, 1), Ok([8, 0, 0]), "{text}");
    }
    assert_eq!(id("1,279, 719", 2), Ok([1279, 719, 0]));
    assert_eq!(id("700,400,0", 2), Ok([700, 400, 0]));
    assert_eq!(id("1,2,3,4", 3), Err(TypedError::TooManyNumbers));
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
        "그룹 6개",
        "블록은 모두 6개예요",
        "6 work-groups in all",
        "\u{200e}6\u{200f}",
        "answer: 6",
    ] {
        assert_eq!(count(text), Ok(6), "{text}");
    }
    assert_eq!(count("1,024"), Ok(1024));
    assert_eq!(count("1 048 576"), Ok(1 << 20));
    for text in ["3, 2, 1", "4k", "4천", "six", "", "6 7"] {
        assert!(count(text).is_err(), "{text}");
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
    let read = |text| typed::sizes(text).map(|sizes| (sizes.values, sizes.note));
    assert_eq!(read("64"), Ok((vec![64], None)));
    assert_eq!(read("0x40"), Ok((vec![64], Some(SizeNote::OneNumber(64)))));
    assert_eq!(read("1,920"), Ok((vec![1920], Some(SizeNote::OneNumber(1920)))));
    assert_eq!(read("(1080 + 15) / 16"), Ok((vec![68], Some(SizeNote::OneNumber(68)))));
    assert!(
        matches!(read("1080/16"), Ok((values, Some(SizeNote::RoundedDown(_)))) if values == [67])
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

#[test]
fn text_with_two_meanings_is_asked_about() {
    assert_eq!(count("1.000"), ambiguous("1", "1000"));
    assert_eq!(count("0x4+1"), ambiguous("5", "1"));
    for text in ["1 920", "1\u{a0}920", "1\u{202f}920"] {
        assert_eq!(typed::sizes(text), ambiguous("1920", "(1, 920)"), "{text}");
    }
    assert_eq!(typed::sizes("1.000"), ambiguous("1000", "1"));
    assert_eq!(typed::sizes("1 920 x 1 080").unwrap().values, [1920, 1080]);
    assert_eq!(typed::sizes("1920 1080").unwrap().values, [1920, 1080]);
}

#[test]
fn labels_name_their_axes() {
    for text in [
        "width=1920, height=1080",
        "h: 1080 w: 1920",
        "Width = 1,920; Height = 1,080",
        "가로: 1920, 세로: 1080",
        "가로 1920, 세로는 1080",
        "x는 1920, y는 1080",
        "groupsY=1080, groupsX=1920",
        "BLOCK_X=1920 BLOCK_Y=1080",
        "texWidth=1920, texHeight=1080",
        "const int W = 1920, H = 1080;",
        "int nx = 1920; int ny = 1080;",
        "id.x=1920, id.y=1080",
    ] {
        assert_eq!(typed::sizes(text).unwrap().values, [1920, 1080, 1], "{text}");
    }
    let lone = typed::sizes("height = 1080").unwrap();
    assert_eq!((lone.values, lone.axis), (vec![1080], Some(Axis::Y)));
    assert_eq!(typed::sizes("x=1, x=2"), Err(TypedError::TooManyNumbers));
}

#[test]
fn no_number_is_dropped_in_silence() {
    for text in ["rows=720, cols=1280", "M=512 N=256", "groups=96, threads=6", "x=4, n=2"] {
        assert_eq!(typed::sizes(text), Err(TypedError::UnknownNames), "{text}");
        assert_eq!(count(text), Err(TypedError::UnknownNames), "{text}");
    }
    for text in ["2×4+1=9, 1×4+3=7", "9, 4+3 = 7", "8+1, 4+3 = 9, 7", "8+1, 4+3 = (9, 7)"] {
        assert_eq!(id(text, 2), Ok([9, 7, 0]), "{text}");
    }
    assert_eq!(typed::sizes("1920/16=120,1088/16=68").unwrap().values, [120, 68]);
    assert_eq!(count("n = count = 1,024 × 2 = 2,048"), Ok(2048));
}

#[test]
fn ceil_rounds_a_real_quotient() {
    for text in ["ceil(1000/64)", "Math.ceil(1000 / 64)", "(1000 + 63) / 64"] {
        assert_eq!(count(text), Ok(16), "{text}");
    }
    assert_eq!(id("ceil(1920/16), ceil(1080/16)", 2), Ok([120, 68, 0]));
    assert_eq!(typed::sizes("dispatchWorkgroups(Math.ceil(1000/64))").unwrap().values, [16]);
}

#[test]
fn each_line_that_the_page_prints_names_its_own_field() {
    use strum::VariantArray;
    for &api in threadgrid::model::Api::VARIANTS {
        let calls =
            [Unit::Groups, Unit::Threads].map(|unit| (api.call(unit), LaunchField::Call(unit)));
        for (syntax, field) in
            calls.into_iter().chain([(Some(api.spec().size_syntax), LaunchField::GroupSize)])
        {
            let Some(line) = syntax.map(|syntax| syntax.filled([120, 135, 2].into())) else {
                continue;
            };
            let sizes = typed::sizes(&line).unwrap();
            assert_eq!((sizes.values, sizes.field), (vec![120, 135, 2], Some(field)), "{line}");
        }
    }
    assert_eq!(typed::sizes("uint3(8, 8, 1)").unwrap().field, None);
}
