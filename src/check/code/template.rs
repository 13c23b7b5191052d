//! Fills in a target's template.
//!
//! A line may start with tags and a bar, such as `each loop|`. It is kept if all of them hold.
//! `!` turns a tag round.
//!
//! | Tag | The line is for |
//! |---|---|
//! | `1d`, `2d`, `3d`; `texture` | data with that many axes; with more than one |
//! | `loop` | a grid-stride loop |
//! | `fold`; `flat` | a folded launch; one whose data has several axes |
//! | `counts` | a kernel that reads the number of groups |
//! | `each` | every axis of the data in turn |
//!
//! | Name | Becomes |
//! |---|---|
//! | `$size`, `$Size`, `$a`, `$A`, `$N` | on an `each` line: `width`, `Width`, `x`, `X`, 1 |
//! | `$TILE`, `$MOST`, `$ROUND_UP` | there: a group's elements, the most groups, `(width + 8 - 1) / 8` |
//! | `$sizes`, `$isEmpty`, `$IsEmpty` | `width, height` and `width == 0 \|\| height == 0` |
//! | `$X`, `$Y`, `$Z`; `$groupsX`, `$GroupsX`… | the group size; the variable that counts groups, or 1 |
//! | `$groups`, `$threads` | those two for the axes in use: `groupsX, groupsY` and `8, 8` |
//! | `$PRODUCT`, `$Product` | `width * height`, `Width * Height` |
//! | `$RANK`, `$BODY` | the number of axes in use, and the statements |

use super::body::{self, KernelSyntax, capitalized};
use super::shape::KernelShape;
use crate::check::inputs::SIZE_NAMES;
use crate::model::Axis;
use crate::model::format::joined;

pub fn expand(template: &str, shape: &KernelShape, syntax: &KernelSyntax) -> String {
    let mut text = String::new();
    for line in template.lines() {
        let (tags, code) = match line.split_once('|') {
            Some((tags, code)) if tags.split(' ').all(|tag| holds(tag, shape).is_some()) => {
                (tags, code)
            }
            _ => ("", line),
        };
        if tags.split(' ').any(|tag| holds(tag, shape) == Some(false)) {
            continue;
        }
        if tags.contains("each") {
            text.extend(Axis::first(shape.rank).map(|axis| fill_axis(code, shape, axis) + "\n"));
        } else {
            text += code;
            text.push('\n');
        }
    }
    fill(text, shape).replace("$BODY", &body::write(shape, syntax))
}

/// `None` for a word that is no tag.
fn holds(tag: &str, shape: &KernelShape) -> Option<bool> {
    if let Some(opposite) = tag.strip_prefix('!') {
        return holds(opposite, shape).map(|holds| !holds);
    }
    let is_loop = shape.most_groups.is_some();
    let is_folded = shape.folded_rank.is_some();
    Some(match tag {
        "1d" => shape.rank == 1,
        "2d" => shape.rank == 2,
        "3d" => shape.rank == 3,
        "texture" => shape.rank > 1,
        "loop" => is_loop,

        "fold" => is_folded,
        "flat" => shape.folded_rank.is_some_and(|rank| rank > 1),
        "counts" => is_loop || is_folded,
        "each" => true,
        _ => return None,
    })
}

fn fill_axis(code: &str, shape: &KernelShape, axis: Axis) -> String {
    let size = shape.size_name(axis);
    let tile = shape.tile()[axis];
    let round_up =
        if tile == 1 { size.to_owned() } else { format!("({size} + {tile} - 1) / {tile}") };
    code.replace("$size", size)
        .replace("$Size", &capitalized(size))
        .replace("$A", &axis.name().to_uppercase())
        .replace("$a", axis.name())
        .replace("$N", &(axis as usize + 1).to_string())
        .replace("$TILE", &tile.to_string())
        .replace("$MOST", &shape.most_groups.unwrap_or_default()[axis].to_string())
        .replace("$ROUND_UP", &round_up)
}

fn fill(mut text: String, shape: &KernelShape) -> String {
    let rank = shape.launch_rank();
    let mut groups = Vec::new();
    for (position, axis) in Axis::ALL.into_iter().enumerate() {
        let letter = axis.name().to_uppercase();
        for stem in ["groups", "Groups"] {
            let count = if position < rank { format!("{stem}{letter}") } else { "1".to_owned() };
            text = text.replace(&format!("${stem}{letter}"), &count);
        }
        text = text.replace(&format!("${letter}"), &shape.size[axis].to_string());
        groups.push(format!("groups{letter}"));
    }
    let sizes: Vec<&str> = Axis::first(shape.rank).map(|axis| shape.size_name(axis)).collect();
    let capitals: Vec<String> = sizes.iter().map(|size| capitalized(size)).collect();
    let flattened = SIZE_NAMES.leading(shape.folded_rank.unwrap_or(1));
    let flattened_capitals: Vec<String> = flattened.iter().map(|size| capitalized(size)).collect();
    text.replace("$sizes", &sizes.join(", "))
        .replace("$isEmpty", &(sizes.join(" == 0 || ") + " == 0"))
        .replace("$IsEmpty", &(capitals.join(" == 0 || ") + " == 0"))
        .replace("$groups", &groups[..rank].join(", "))
        .replace("$threads", &joined(&shape.size.leading(rank), ", "))
        .replace("$RANK", &rank.to_string())
        .replace("$PRODUCT", &flattened.join(" * "))
        .replace("$Product", &flattened_capitals.join(" * "))
}
