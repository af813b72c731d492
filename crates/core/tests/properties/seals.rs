//! Seals and ids: against an RFC 8785 library, under tampering, and through share codes.

use proptest::prelude::*;
use proptest::sample::Index;
use repop_core::level::Level;
use repop_core::replay::Replay;
use repop_core::{Item, share};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::arbitrary::{self, any_file, level};
use crate::seeded;

fn sealed(mut replay: Value) -> Value {
    replay.as_object_mut().unwrap().remove("seal");
    let seal = Sha256::digest(serde_json_canonicalizer::to_vec(&replay).unwrap());
    replay["seal"] = json!(data_encoding::HEXLOWER.encode(&seal));
    replay
}

/// A valid replay as another program might write it: its level as spelt, and redundant keys.
fn foreign_replay() -> impl Strategy<Value = Value> {
    (arbitrary::game(), any::<[bool; 2]>()).prop_map(|((level, replay), [dated, unassisted])| {
        let mut file: Value = serde_json::from_str(&replay.to_json()).unwrap();
        file["level"] = level;
        if dated {
            file["recorded"] = json!("2026-12-25T10:00:00Z");
        }
        if unassisted {
            file["assists"] = json!({"hints": 0, "solver": false});
        }
        sealed(file)
    })
}

fn is_valid(file: &Value) -> bool {
    Replay::from_json(file.to_string()).is_ok_and(|replay| replay.verify().is_ok())
}

/// A JSON pointer to each value within `value`, and to itself.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let within =
        children.into_iter().flat_map(|(key, child)| pointers(child, format!("{at}/{key}")));
    within.chain([at.clone()]).collect()
}

/// The slightest change, so that the file mostly stays readable.
fn nudge(value: &mut Value, choice: Index) {
    match value {
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) => *number = (number.as_i64().unwrap() + 1).into(),
        Value::String(text) => text.push(' '),
        Value::Array(items) if !items.is_empty() => drop(items.remove(choice.index(items.len()))),
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().nth(choice.index(fields.len())).unwrap().clone();
            fields.remove(&key);
        }
        empty => *empty = Value::Null,
    }
}

fn through_a_share_code(item: Item) -> String {
    share::decode(&item.share_code()).unwrap().to_json()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_change_to_a_sealed_replay_makes_it_invalid(file in foreign_replay(), choice in any::<Index>()) {
        prop_assert!(is_valid(&file));
        for pointer in pointers(&file, String::new()) {
            let mut changed = file.clone();
            nudge(changed.pointer_mut(&pointer).unwrap(), choice);
            prop_assert!(!is_valid(&changed), "{}", pointer);
        }
    }

    #[test]
    fn a_replay_comes_out_of_its_code_as_it_was_written(file in foreign_replay()) {
        let back = through_a_share_code(Item::Replay(Replay::from_json(file.to_string()).unwrap()));
        prop_assert_eq!(serde_json::from_str::<Value>(&back).unwrap(), file);
    }

    #[test]
    fn a_level_comes_out_of_its_code_with_its_id(file in any_file()) {
        let back = through_a_share_code(Item::Level(level(&file)));
        prop_assert_eq!(Level::from_json(back).unwrap(), level(&file));
    }
}
