//! A saved map with its bakes: loaded, saved again, and searched.
#![cfg_attr(fuzzing, no_main)]

use giljabi::Map;

giljabi_fuzz::target!(run);

fn run(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    giljabi_fuzz::mend(&mut bytes);
    let Ok(mut map) = Map::from_bytes(&bytes) else { return };
    giljabi_fuzz::query(&mut map);
    Map::from_bytes(&map.to_bytes()).expect("what was saved loads");
}
