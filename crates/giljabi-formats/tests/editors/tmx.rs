//! Small Tiled maps for the tests of what their layers mean.

use giljabi_formats::{Legend, MapFile, Result};

/// Four by three cells of 16 pixels.
pub(crate) fn map(body: &str) -> String {
    map_with(r#"orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16""#, body)
}

pub(crate) fn map_with(attributes: &str, body: &str) -> String {
    format!("<map {attributes}>{body}</map>")
}

/// `rows` has a digit for each tile id, with spaces between the rows.
pub(crate) fn tiles(name: &str, rows: &str) -> String {
    let ids: Vec<_> = rows.replace(' ', "").replace('.', "0").chars().map(String::from).collect();
    let (height, ids) = (rows.split(' ').count(), ids.join(","));
    let width = rows.find(' ').unwrap_or(rows.len());
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{ids}</data></layer>"#
    )
}

pub(crate) fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

pub(crate) fn tileset(attributes: &str, body: &str) -> String {
    format!(r#"<tileset firstgid="1" name="t" {attributes}>{body}</tileset>"#)
}

/// Gives the first layer or group of `layers` more attributes.
pub(crate) fn with(attributes: &str, layers: &str) -> String {
    layers.replacen(" name", &format!(" {attributes} name"), 1)
}

pub(crate) fn read(legend: Legend, text: &str) -> Result<MapFile> {
    legend.parse("map.tmx", text.as_bytes())
}

pub(crate) fn walls(selector: &str, text: &str) -> Result<MapFile> {
    read(Legend::new().walls(selector), text)
}
