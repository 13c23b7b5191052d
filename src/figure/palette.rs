//! Every colour, for the page's style sheet and for exported images alike.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::model::IdKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

/// The page gets each as a CSS variable of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", prefix = "--")]
pub enum Colour {
    Page,
    Panel,
    Text,
    Muted,
    Border,
    Line,
    Cell,
    Group,
    GroupWash,
    Local,
    LocalWash,
    Global,
    GlobalWash,
    Index,
    IndexWash,
    Problem,
    ProblemWash,
    /// Fills for elements written never, and more than once. Both can carry `Text`.
    Never,
    Twice,
    /// The ends of the greys, which are the same in both themes, as an image is.
    Black,
    White,
    /// Lights up what the followed thread touches, over any value.
    Glow,
    Ramp0,
    Ramp1,
    Ramp2,
    Ramp3,
    Ramp4,
    Ramp5,
}

impl Colour {
    /// Ordered by lightness as well as by hue, and all fit to carry `Text`.
    pub const RAMP: [Self; 6] =
        [Self::Ramp0, Self::Ramp1, Self::Ramp2, Self::Ramp3, Self::Ramp4, Self::Ramp5];

    pub fn of(kind: IdKind) -> Self {
        [Self::Group, Self::Local, Self::Global, Self::Index][kind as usize]
    }

    /// The pale fill that goes under this colour.
    pub fn wash(self) -> Self {
        match self {
            Self::Group => Self::GroupWash,
            Self::Local => Self::LocalWash,
            Self::Global => Self::GlobalWash,
            Self::Index => Self::IndexWash,
            Self::Problem => Self::ProblemWash,
            _ => Self::Panel,
        }
    }

    pub fn rgb(self, theme: Theme) -> [u8; 3] {
        let [_, red, green, blue] =
            u32::from_str_radix(&self.hex(theme)[1..], 16).unwrap_or(0).to_be_bytes();
        [red, green, blue]
    }

    pub fn hex(self, theme: Theme) -> &'static str {
        let colours = match self {
            Self::Page => ["#f7f6f2", "#14171c"],
            Self::Panel => ["#ffffff", "#1c2027"],
            Self::Text => ["#1c2026", "#e9eaee"],
            Self::Muted => ["#565d68", "#a6aebb"],
            Self::Border => ["#dfddd6", "#333944"],
            Self::Line => ["#868d99", "#737c8b"],
            Self::Cell => ["#f0efea", "#2a2f39"],
            Self::Group => ["#1f5fd0", "#85b2ff"],
            Self::GroupWash => ["#dce8fd", "#233858"],
            Self::Local => ["#a84b00", "#ffb45e"],
            Self::LocalWash => ["#ffe3bd", "#553a17"],
            Self::Global => ["#7a35c2", "#cba2ff"],
            Self::GlobalWash => ["#ecdffb", "#3d2d57"],
            Self::Index => ["#08705f", "#5ad6bd"],
            Self::IndexWash => ["#d5f0e8", "#1c4039"],
            Self::Problem => ["#c0262d", "#ff8d8a"],
            Self::ProblemWash => ["#fde3e1", "#432429"],
            Self::Never => ["#f2707a", "#c22f3c"],
            Self::Twice => ["#f7b733", "#8a5c00"],
            Self::Black => ["#101318", "#101318"],
            Self::White => ["#fbfbf9", "#fbfbf9"],
            Self::Glow => ["#ffb648", "#ffb648"],
            Self::Ramp0 => ["#fdf3b4", "#6f6713"],
            Self::Ramp1 => ["#cfe9a4", "#43672b"],
            Self::Ramp2 => ["#94d6b4", "#175f52"],
            Self::Ramp3 => ["#72bccf", "#174d6e"],
            Self::Ramp4 => ["#819fda", "#323578"],
            Self::Ramp5 => ["#a380cc", "#3d1a52"],
        };
        colours[theme as usize]
    }
}
