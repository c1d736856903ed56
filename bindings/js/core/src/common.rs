//! What both WebAssembly modules need: plain objects, errors, and the limit on the size of a map.

use giljabi::{ErrorCode, Tiles};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Object;

    #[wasm_bindgen(constructor)]
    fn new() -> Object;

    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Object, key: &str, value: &JsValue);
}

#[wasm_bindgen(raw_module = "../errors.js")]
extern "C" {
    type GiljabiError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> GiljabiError;
}

/// A `GiljabiError`.
pub struct Error(JsValue);

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(code: ErrorCode, message: &str) -> Self {
        Self(GiljabiError::new(code.name(), message).into())
    }
}

impl From<giljabi::Error> for Error {
    fn from(error: giljabi::Error) -> Self {
        Self::new(error.code(), &error.to_string())
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.0
    }
}

/// An object with those of the fields that are not `undefined`.
pub(crate) fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    fields.iter().filter(|(_, value)| !value.is_undefined()).for_each(|(key, value)| object.set(key, value));
    object.into()
}

pub(crate) fn array(items: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
    items.into_iter().map(Into::into).collect::<Box<[JsValue]>>().into()
}

/// WebAssembly has 4 GiB of memory and cannot recover when that runs out. A map of this size has room for a few fields.
const MAX_CELLS: u64 = 1 << 26;

pub(crate) fn check_size(width: u32, height: u32, floors: u32) -> Result<()> {
    let (width, height) = (u64::from(width), u64::from(height) * u64::from(floors));
    if width.saturating_mul(height) > MAX_CELLS {
        let message =
            format!("a map of {width}x{height} passes the limit of {MAX_CELLS} cells in WebAssembly");
        return Err(Error::new(ErrorCode::MapTooLarge, &message));
    }
    Ok(Tiles::check_size(width, height)?)
}
