//! SVG elements.

/// `tag!(circle, r = 2, stroke_width = 0.5)` is `<circle r="2" stroke-width="0.5"/>`, and content
/// may follow a `;`. Values are written as they are, so users' text must be escaped first.
macro_rules! tag {
    ($name:ident $(, $key:ident = $value:expr)* $(,)?) => {
        format!("<{}{}/>", stringify!($name), tag!(@attributes $($key = $value),*))
    };
    ($name:ident $(, $key:ident = $value:expr)*; $content:expr) => {{
        let attributes = tag!(@attributes $($key = $value),*);
        format!("<{0}{attributes}>{1}</{0}>", stringify!($name), $content)
    }};
    (@attributes $($key:ident = $value:expr),*) => {
        [$(format!(" {}=\"{}\"", stringify!($key).replace('_', "-"), $value)),*].concat()
    };
}
pub(super) use tag;
