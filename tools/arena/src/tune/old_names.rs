//! The names that Ninefold's tunables have in tuning states from earlier releases.

use ninefold_shared::ugi::Identity;

/// The starts of names that have changed.
const RENAMED: [(&str, &str); 5] = [
    ("reduction_swing", "lmr_deficit_damping"),
    ("reduction_", "lmr_"),
    ("standing_", "rfp_"),
    ("swing_", "margin_unit_"),
    ("unhinted_", "iir_"),
];

/// These no longer stand for anything.
const RETIRED: [&str; 9] = [
    "gain_rate",
    "lmr_pv",
    "one_reply_extension",
    "order_preview_history",
    "preview_depth",
    "reduction_history",
    "reduction_pv",
    "set_traps",
    "single_reply",
];

/// The name by which `engine` knows a stored option, unless it is retired.
///
/// Any other name that it does not list stays as it is, since an engine may take it all the same.
pub fn today(stored: &str, engine: &Identity) -> Option<String> {
    if engine.option(stored).is_some() {
        return Some(stored.to_owned());
    }
    let renamed = |&(old, new): &(&str, &str)| Some(format!("{new}{}", stored.strip_prefix(old)?));
    let listed = RENAMED.iter().find_map(renamed).filter(|name| engine.option(name).is_some());
    listed.or_else(|| (!RETIRED.contains(&stored)).then(|| stored.to_owned()))
}

#[cfg(test)]
mod tests {
    use ninefold_shared::ugi::EngineOption;

    use super::*;

    #[test]
    fn an_old_name_changes_only_for_an_engine_that_has_the_new_one() {
        let option =
            |name: &str| EngineOption { name: name.to_owned(), spin: None, choices: Vec::new() };
        let engine = Identity { name: None, options: ["rfp_base", "lmr_pv"].map(option).into() };
        let names =
            ["standing_base", "swing_base", "lmr_pv", "gain_rate"].map(|it| today(it, &engine));
        assert_eq!(
            names.each_ref().map(Option::as_deref),
            [Some("rfp_base"), Some("swing_base"), Some("lmr_pv"), None]
        );
    }
}
