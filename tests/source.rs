//! Rules about the source that the compiler cannot hold us to.

use std::collections::BTreeSet;
use std::path::Path;

use regex::Regex;
use strum::VariantArray;
use threadgrid::course::lesson::Lesson;
use threadgrid::model::Api;

fn sources(folder: &str) -> Vec<(String, String)> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
        .unwrap()
        .map(Result::unwrap);
    let read = |entry: std::fs::DirEntry| {
        let path = format!("{folder}/{}", entry.file_name().to_str().unwrap());
        if entry.path().is_dir() {
            sources(&path)
        } else {
            vec![(path, std::fs::read_to_string(entry.path()).unwrap())]
        }
    };
    entries.flat_map(read).collect()
}

/// `rows` go from the bottom up. `path_to` matches the start of a path to one of their modules.
fn assert_layered(folder: &str, rows: &[&str], path_to: impl Fn(&str) -> String) {
    let row = |module: &str| rows.iter().position(|row| row.split(' ').any(|name| name == module));
    for (path, text) in sources(folder) {
        let own = &path[folder.len() + 1..];
        let module = own.split(['/', '.']).next().unwrap();
        if matches!(module, "mod" | "lib" | "main") {
            continue;
        }
        let import = Regex::new(&format!(r"(?:{})(\w+|\{{[^;]*\}})", path_to(own))).unwrap();
        for found in import.captures_iter(&text) {
            for other in
                found[1].split([',', '{', '}']).map(|name| name.trim().split("::").next().unwrap())
            {
                assert!(
                    other == module || row(other) < Some(row(module).expect(module)),
                    "{path} imports {other}"
                );
            }
        }
    }
}

#[test]
fn a_module_imports_only_from_the_rows_below_it() {
    let rows = [
        "model",
        "kernel",
        "course typed",
        "quiz check paste figure gpu run",
        "lesson",
        "app",
        "text",
        "pictures",
        "share",
        "ui",
    ];
    assert_layered("src", &rows, |_| "crate::".into());
}

#[test]
fn so_does_a_module_of_the_runner() {
    let machine = [
        "arithmetic finding inputs limits",
        "number rules scalar",
        "ir",
        "interpreter",
        "checks cost trace",
    ];
    assert_layered("crates/machine/src", &machine, |_| "crate::".into());
    let kernel = [
        "error files request",
        "report trace",
        "syntax",
        "types",
        "dialect",
        "flow highlight lower sources",
        "host run",
        "repair sizes",
    ];
    assert_layered("crates/kernel/src", &kernel, |_| "crate::".into());
    let course =
        ["data exercise lesson", "answers verdict", "spec", "trial", "mistakes rules", "mark"];
    assert_layered("crates/course/src", &course, |_| "crate::".into());
}

#[test]
fn the_host_finders_files_import_in_one_direction() {
    let rows = [
        "found language",
        "calls evaluate text",
        "mention rounding",
        "names",
        "reader",
        "choice",
        "launches settings survey",
        "kernels",
    ];
    assert_layered("crates/kernel/src/host", &rows, |_| "super::".into());
}

#[test]
fn the_machine_never_asks_for_the_language() {
    for (path, text) in sources("crates/machine/src") {
        assert!(!text.contains("Api"), "{path}");
    }
}

#[test]
fn no_view_imports_another() {
    let rows = [
        "browser markup",
        "page",
        "widgets",
        "figure",
        "bench questions stage",
        "check explore header learn paste quiz run share",
        "shell",
    ];
    assert_layered("src/ui", &rows, |own| {
        let is_top = !own.contains('/') || own.ends_with("/mod.rs");
        if is_top { "crate::ui::|super::" } else { "crate::ui::|super::super::" }.into()
    });
}

#[test]
fn a_type_name_has_one_meaning() {
    let declaration = Regex::new(r"(?m)^pub (?:struct|enum|trait|type) (\w+)").unwrap();
    let mut seen = BTreeSet::new();
    for (path, text) in sources("src") {
        for found in declaration.captures_iter(&text) {
            let name = found[1].to_owned();
            assert!(name == "Props" || seen.insert(name), "{path} declares {} again", &found[1]);
        }
    }
}

fn templates() -> Vec<[String; 2]> {
    let call = Regex::new(r#"say!\(\s*"((?:[^"\\]|\\.)*)",\s*"((?:[^"\\]|\\.)*)""#).unwrap();
    let mut all: Vec<_> = sources("src/text")
        .iter()
        .flat_map(|(_, text)| {
            call.captures_iter(text)
                .map(|found| found.extract().1.map(String::from))
                .collect::<Vec<_>>()
        })
        .collect();
    assert!(all.len() > 400);
    for (_, file) in sources("course") {
        for &api in Api::VARIANTS {
            let Lesson { text, goal, hints, done, mistakes, .. } =
                Lesson::read(&file, api).unwrap();
            all.extend([text, hints, vec![goal, done], mistakes.into_values().collect()].concat());
        }
    }
    all
}

#[test]
fn both_languages_use_the_same_facts_and_only_known_names() {
    let slot = Regex::new(r"\{([^}|]*)[^}]*\}").unwrap();
    let names = [
        "group", "groups", "Group", "launch", "wave", "Wave", "GroupId", "LocalId", "GlobalId",
        "Index", "size",
    ];
    for pair in templates() {
        let [english, korean] = pair.each_ref().map(|template| {
            assert!(
                template.matches('`').count() % 2 == 0 && template.matches("**").count() % 2 == 0,
                "{template}"
            );
            let slots = slot.captures_iter(template).map(|found| found.extract::<1>().1[0]);
            slots
                .filter(|name| !names.contains(name))
                .map(|number| number.parse::<u8>().expect(template))
                .collect::<BTreeSet<_>>()
        });
        assert_eq!(english, korean, "{pair:?}");
    }
}

#[test]
fn no_korean_particle_depends_on_what_is_filled_in() {
    let after_unknown = r"\{(\d|GroupId|LocalId|GlobalId|Index|size|wave)\}[`*]*(이|가|은|는|을|를|과|와|으로|로|이에요|예요)(\W|$)";
    let after_consonant = r"\{[Gg]roups?\}(가|는|를|와|로|예요)(\W|$)";
    let after_vowel = r"\{launch\}(이|은|을|과|으로|이에요)(\W|$)";
    let wrong = Regex::new(&[after_unknown, after_consonant, after_vowel].join("|")).unwrap();
    assert!(wrong.is_match("{0}을 "));
    for [_, korean] in templates() {
        assert!(!wrong.is_match(&korean), "{korean}");
    }
}
