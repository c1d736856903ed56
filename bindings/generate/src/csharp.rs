//! The public enums and the internal declarations of the C# package.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

/// These files are left out, so that their types are only named. C# has its own public type for each value, with the
/// same layout, and holds each handle as `void*`.
const NAMED_ONLY: [&str; 3] = ["enums.rs", "handles.rs", "values.rs"];

fn rename(rust_name: String) -> String {
    match rust_name.trim_start_matches("Giljabi").trim_start_matches("Any") {
        "Map" | "Overlay" | "Path" | "Finder" | "Range" | "Field" | "Route" | "RouteFinder" | "Baker"
        | "Sight" | "Fog" | "Crowd" | "Traffic" => "void",
        "Bool" => "byte",
        "Event" => "UnitEvent",
        "Point" => "Vector2",
        "Rect" => "TileRect",
        "Status" => "ErrorCode",
        same @ ("Algorithm" | "Cone" | "CrowdUnit" | "Edge" | "Estimate" | "EventKind" | "Flow"
        | "Freshness" | "Hindrance" | "JobState" | "Layout" | "Link" | "Mark" | "Moves"
        | "Outcome" | "Place" | "Position" | "Progress" | "Reached" | "TrafficUnit" | "UnitId"
        | "Visibility" | "Waypoint" | "Wrap") => same,
        _ => &rust_name,
    }
    .to_owned()
}

/// Includes every enum of the files, even if no function names it.
fn generate(builder: csbindgen::Builder, files: &[&Path]) -> Result<String> {
    let mut builder = builder.csharp_namespace("Giljabi").csharp_type_rename(rename);
    for file in files {
        let source = fs::read_to_string(file)?;
        let enums = source.lines().filter_map(|line| line.strip_prefix("pub enum ")?.strip_suffix(" {"));
        builder = builder.input_extern_file(file).always_included_types(enums);
    }
    let folder = tempfile::tempdir()?;
    let output = folder.path().join("output.cs");
    builder.generate_csharp_file(&output)?;
    Ok(fs::read_to_string(output)?)
}

pub(crate) fn enums(source: &Path) -> Result<String> {
    let builder = csbindgen::Builder::new().csharp_class_accessibility("public");
    generate(builder, &[source])
}

pub(crate) fn functions(sources: &[PathBuf]) -> Result<String> {
    let builder = csbindgen::Builder::new()
        .csharp_class_name("Native")
        .csharp_dll_name("giljabi_c")
        // iOS links native code into the program itself.
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .csharp_import_namespace("System.Numerics");
    let files = sources.iter().filter(|file| !NAMED_ONLY.iter().any(|name| file.ends_with(name)));
    generate(builder, &files.map(PathBuf::as_path).collect::<Vec<_>>())
}
