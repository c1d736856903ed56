//! The kinds of error that reading a file can give.

use giljabi::ErrorCode;
use giljabi_formats::read_map;

#[test]
fn a_missing_file_a_bad_file_and_a_missing_choice_have_different_codes() {
    let folder = tempfile::tempdir().unwrap();
    let code = |path: &std::path::Path| read_map(path).unwrap_err().code();
    let ragged = folder.path().join("ragged.txt");
    assert_eq!(code(&ragged), ErrorCode::FileAccess);
    std::fs::write(&ragged, "...\n..\n").unwrap();
    assert_eq!(code(&ragged), ErrorCode::BadFile);
    let table = folder.path().join("words.csv");
    std::fs::write(&table, "grass,water\nrock,grass\n").unwrap();
    assert_eq!(code(&table), ErrorCode::ChoiceNeeded);
}
