//! Web addresses that an author gives us.

/// An `http` or `https` address, or a path, with no fragment. It is safe inside an attribute or a
/// Markdown link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(String);

const LONGEST_ADDRESS: usize = 2000;

/// The address inside a Markdown link or an HTML tag, or else the text itself.
fn unwrapped(text: &str) -> String {
    for quote in ['"', '\''] {
        if let Some((_, rest)) = text.split_once(&format!("src={quote}")) {
            return rest.split(quote).next().unwrap_or_default().replace("&amp;", "&");
        }
    }
    let Some((_, target)) = text.split_once("](") else { return text.trim().to_owned() };
    // An image that is itself a link ends at the first `)]`.
    let target = target
        .split_once(")](")
        .or(target.rsplit_once(')'))
        .map_or(target, |(inside, _)| inside)
        .trim();
    let title = [" \"", " '"].iter().find_map(|opening| target.find(opening));
    target[..title.unwrap_or(target.len())].trim().trim_matches(['<', '>']).to_owned()
}

impl Address {
    /// An image's address, or its path within the author's site. Also takes the `![](…)` or
    /// `<img src="…">` that an editor makes of an upload.
    pub fn of_image(text: &str) -> Option<Self> {
        let address = unwrapped(text);
        let (first_part, _) = address.split_once('/').unwrap_or(("", &address));
        let has_scheme = address.split('/').next().is_some_and(|start| start.contains(':'));
        // `cdn.example.org/a.png` starts with a host, and `v1.2/a.png` or `../a.png` with a folder.
        let is_host = first_part.rsplit_once('.').is_some_and(|(name, domain)| {
            !name.is_empty() && domain.len() > 1 && domain.chars().all(char::is_alphabetic)
        });
        if has_scheme || is_host {
            return Self::typed(&address);
        }
        let is_path = address.contains(['.', '/']) && !address.contains('\\');
        (is_path && address.len() <= LONGEST_ADDRESS).then(|| Self::of_page(&address))
    }

    /// Also takes a bare host.
    pub fn typed(text: &str) -> Option<Self> {
        let text = &unwrapped(text);
        let (scheme, rest) = text.split_once("://").unwrap_or(("https", text));
        let host = rest.split(['/', '?', '#']).next()?;
        let (name, port) = match host.rsplit_once(':') {
            Some(parts) if !host.ends_with(']') => parts,
            _ => (host, "0"),
        };
        let is_host =
            !name.is_empty() && !name.contains([' ', '@', '<', '"']) && port.parse::<u16>().is_ok();
        let is_web = ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
        let looks_like_host = text.contains("://") || name.contains('.');
        (is_web && is_host && looks_like_host && text.len() <= LONGEST_ADDRESS)
            .then(|| Self::of_page(&format!("{scheme}://{rest}")))
    }

    /// The page's own address, whatever its scheme.
    pub fn of_page(address: &str) -> Self {
        let mut safe = String::new();
        for character in address.split('#').next().unwrap_or_default().chars() {
            if character.is_ascii_control() || " \"'<>()\\`{}".contains(character) {
                safe += &format!("%{:02X}", character as u8);
            } else {
                safe.push(character);
            }
        }
        Self(safe)
    }

    /// Whether readers elsewhere could open it.
    pub fn is_public(&self) -> bool {
        let address = self.0.to_ascii_lowercase();
        let Some(("http" | "https", rest)) = address.split_once("://") else { return false };
        let host = rest.split(['/', ':', '?']).next().unwrap_or_default();
        let octets: Option<Vec<u8>> = host.split('.').map(|part| part.parse().ok()).collect();
        let is_private = matches!(
            octets.as_deref(),
            Some([0 | 10 | 127, ..] | [192, 168, ..] | [169, 254, ..] | [172, 16..=31, ..])
        );
        host.contains('.')
            && !is_private
            && !host.ends_with(".localhost")
            && !host.ends_with(".local")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn with_fragment(&self, fragment: &str) -> String {
        format!("{}#{fragment}", self.0)
    }

    /// A browser refuses to frame a page inside itself unless more than the fragment differs.
    pub fn preview(&self, fragment: &str) -> String {
        format!("{}?preview#{fragment}", self.without_query())
    }

    fn without_query(&self) -> &str {
        self.0.split('?').next().unwrap_or_default()
    }

    /// A file that the release keeps beside the page.
    pub(super) fn beside(&self, file: &str) -> String {
        let page = self.without_query();
        let folder = if page.ends_with(".html") {
            page.rsplit_once('/').map_or(page, |(folder, _)| folder)
        } else {
            page.trim_end_matches('/')
        };
        format!("{folder}/{file}")
    }
}
