//! Spring Boot's processor describes configuration properties for editors. It names the getter of a nested group as its
//! `sourceMethod`, but only if that getter is written.

use serde_json::Value;

const FILE: &str = "META-INF/spring-configuration-metadata.json";
const KEY: &str = "sourceMethod";

/// Tells whether the resource has gained such names, and nothing else.
pub fn only_gains_getters(name: &str, before: &str, after: &str) -> bool {
    if !name.ends_with(FILE) {
        return false;
    }
    let (Ok(before), Ok(mut after)) = (serde_json::from_str::<Value>(before), serde_json::from_str::<Value>(after))
    else {
        return false;
    };
    let groups = after.get_mut("groups").and_then(Value::as_array_mut).into_iter().flatten();
    for (index, group) in groups.enumerate() {
        if before["groups"][index].get(KEY).is_none()
            && let Some(group) = group.as_object_mut()
        {
            group.remove(KEY);
        }
    }
    before == after
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_new_source_method_is_excused() {
        let file = |rest: &str| format!(r#"{{"groups": [{{"name": "shop"{rest}}}], "properties": []}}"#);
        let (bare, with_getter) = (file(""), file(r#", "sourceMethod": "getShop()""#));
        assert!(only_gains_getters(FILE, &bare, &with_getter));
        assert!(!only_gains_getters(FILE, &with_getter, &bare));
        assert!(!only_gains_getters(FILE, &bare, &file(r#", "sourceMethod": "getShop()", "type": "Shop""#)));
        assert!(!only_gains_getters("other.json", &bare, &with_getter));
    }
}
