//! What `records` makes of a class and its callers. Each result is compiled and verified.

use crate::support::differential::{Restyled, Setup, compare_restyled, verify};
use crate::support::jdk;
use crate::support::maven::{aggregator, dependency_on, module};
use crate::support::project::{Project, assert_has, files_of};

const RECORDS: &[&str] = &["--style", "clean", "--tidy", "records"];
const MONEY: &str = "@lombok.Value\npublic class Money {\n    long amount;\n    boolean paid;\n}\n";

fn converted(files: &[(&str, &str)]) -> Restyled {
    Setup::new(jdk::lomboks()[0], 17).restyle(&files_of(files.iter().copied()), RECORDS)
}

fn main_class(body: &str) -> String {
    format!(
        "import java.util.*;\npublic class Main {{\npublic static void main(String[] args) throws Exception {{\n{body}\n}}\n}}\n"
    )
}

#[test]
fn a_record_keeps_its_members_and_takes_over_the_comments_of_its_fields() {
    let original = r#"import java.util.List;
import lombok.NonNull;
import lombok.Value;

/**
 * A page of results, see {@link #getItems()}.
 *
 * @param <T> the kind of item
 * @since 2
 */
@Value
public class Page<T> implements Comparable<Page<T>> {
    public static final int FIRST = 1;

    /** The items, in their order. */
    @NonNull List<T> items;

    /**
     * Counts from
     * {@link #FIRST}.
     */
    int number;

    @Override
    public int compareTo(Page<T> other) {
        return getNumber() - other.getNumber();
    }

    enum Order { UP, DOWN }
}
"#;
    let expected = r#"import java.util.List;
import java.util.Objects;

/**
 * A page of results, see {@link #items()}.
 *
 * @param <T> the kind of item
 * @param items The items, in their order.
 * @param number Counts from
 *     {@link #FIRST}.
 * @since 2
 */
public record Page<T>(List<T> items, int number) implements Comparable<Page<T>> {
    public static final int FIRST = 1;

    public Page {
        Objects.requireNonNull(items, "items is marked non-null but is null");
    }

    @Override
    public int compareTo(Page<T> other) {
        return number() - other.number();
    }

    enum Order { UP, DOWN }
}
"#;
    let main = main_class(
        "var page = new Page<>(List.of(\"a\"), 2);\nSystem.out.println(page.getItems() + \" \" + page.compareTo(new Page<>(List.of(), 1)));\n\
         try { new Page<>(null, 0); } catch (NullPointerException e) { System.out.println(e.getMessage()); }",
    );
    let result = converted(&[("Page.java", original), ("Main.java", &main)]);
    assert_eq!(result.text("Page.java"), expected);
    result.assert_same_output();
    let as_windows_saves = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let project = Project::new([("Page.java", as_windows_saves(original))]);
    project.unlombok(&[&["apply", "--release", "17"], RECORDS].concat()).exits(0);
    assert_eq!(project.text("Page.java"), as_windows_saves(expected));
}

#[test]
fn the_header_keeps_comments_and_annotations_and_wraps() {
    let source = "import lombok.*;\nimport org.jspecify.annotations.Nullable;\n\nclass Outer {\n    @Value\n    static class Pair {\n        \
                  // The left one.\n        @Nullable String left;\n\n        int a, b; // Both count.\n    }\n\n    \
                  @Getter @EqualsAndHashCode @ToString @RequiredArgsConstructor\n    private static final class Parts {\n        \
                  int twice() {\n            return 2 * size;\n        }\n\n        private final int size, unit;\n    }\n\n    @Value static class Empty {}\n}\n";
    let expected = "import org.jspecify.annotations.Nullable;\n\nclass Outer {\n    record Pair(\n            // The left one.\n            \
                    @Nullable String left,\n            int a,\n            int b // Both count.\n    ) {\n    }\n\n    \
                    private record Parts(int size, int unit) {\n        int twice() {\n            return 2 * size;\n        }\n    }\n\n    record Empty() {}\n}\n";
    assert_eq!(converted(&[("Outer.java", source)]).text("Outer.java"), expected);
}

#[test]
fn calls_follow_by_their_type_and_never_by_name() {
    let main = main_class(
        "Money money = new Money(3, true);\nList<Money> all = List.of(money);\nvar bill = new Bill();\n\
         System.out.println(money.getAmount() + bill.getAmount() + \" \" + all.get(0).isPaid() + bill.getTotal().getAmount());\n\
         all.stream().map(Money::getAmount).forEach(System.out::println);\n\
         all.stream().filter(it -> it.isPaid()).forEach(it -> System.out.println(it . /* now */ getAmount()));\n\
         java.util.function.LongSupplier bound = money::getAmount;\nSystem.out.println(bound.getAsLong());\n\
         lombok.val copy = money;\nSystem.out.println(copy.getAmount() + \" \" + copy.equals(new Money(3, true)));",
    );
    let bill = "/** See {@link Money#getAmount} and {@link #getAmount}. */\n\
                @lombok.Data class Bill { long amount; Money total = new Money(1, false); }";
    let result = converted(&[("Money.java", MONEY), ("Bill.java", bill), ("Main.java", &main)]);
    assert_eq!(result.text("Money.java"), "public record Money(long amount, boolean paid) {\n}\n");
    assert_has(
        &result.text("Main.java"),
        &["money.amount() + bill.getAmount()", "Money::amount", "it.paid()", "/* now */ amount()"],
    );
    assert_has(&result.text("Bill.java"), &["{@link Money#amount} and {@link #getAmount}"]);
    result.assert_same_output();
}

#[test]
fn builders_withers_and_the_getters_of_an_interface_keep_working() {
    let user = "import lombok.*;\ninterface Named { String getName(); }\n@Value @Builder(toBuilder = true) @With\n\
                public class User implements Named {\n    @NonNull String name;\n    @Singular java.util.List<String> tags;\n    int age;\n}\n";
    let main = main_class(
        "User user = User.builder().name(\"a\").tag(\"b\").build().withAge(3).toBuilder().tag(\"c\").build();\nNamed named = user;\n\
         System.out.println(named.getName() + user.getName() + user.getTags() + user.getAge() + User.builder().age(1));",
    );
    let result = converted(&[("User.java", user), ("Main.java", &main)]);
    let text = result.on_one_line("User.java");
    assert_has(&text, &["public record User(", "@Override public String getName()", "User withAge(int age)"]);
    assert!(!text.contains("getAge"), "{text}");
    result.assert_same_output();
}

#[test]
fn a_written_constructor_stays() {
    let source = "@lombok.Value class Range { int from; int to;\n Range(int from, int to) { this.from = Math.min(from, to); this.to = to; }\n\
                  Range(int only) { this(only, only); }\n public String toString() { return from + \"..\" + getTo(); } }";
    let result = converted(&[
        ("Range.java", source),
        ("Main.java", &main_class("System.out.println(new Range(5, 2) + \" \" + new Range(1));")),
    ]);
    assert_has(&result.text("Range.java"), &["record Range(int from, int to)"]);
    result.assert_same_output();
}

#[test]
fn jackson_writes_and_reads_the_same_keys_and_values() {
    let order = "import com.fasterxml.jackson.annotation.*;\nimport lombok.*;\n\
                 @Value @Builder @lombok.extern.jackson.Jacksonized @JsonInclude(JsonInclude.Include.NON_NULL)\npublic class Order {\n\
                 @JsonProperty(\"order_id\") long id;\n boolean open;\n Boolean rush;\n String note;\n @JsonIgnore String secret;\n Line line;\n\
                 @Value @Builder @lombok.extern.jackson.Jacksonized public static class Line implements Named { String name; int count; }\n\
                 interface Named { String getName(); }\n}";
    let main = main_class(
        "var mapper = new com.fasterxml.jackson.databind.ObjectMapper();\n\
         var order = Order.builder().id(7).open(true).rush(false).secret(\"s\").line(Order.Line.builder().name(\"n\").count(2).build()).build();\n\
         String json = mapper.writeValueAsString(order);\nOrder back = mapper.readValue(json, Order.class);\n\
         System.out.println(new TreeMap<Object, Object>(mapper.readValue(json, Map.class)) + \" \" + back.getId() + back.isOpen() + back.getSecret() + back.getLine().equals(order.getLine()));",
    );
    let result = converted(&[("Order.java", order), ("Main.java", &main)]);
    assert_has(&result.text("Order.java"), &["record Order(", "record Line("]);
    result.assert_same_output();
}

#[test]
fn verify_accepts_nothing_but_the_declared_changes() {
    let user = "class User { long f(Money a, Money b) { return a.getAmount(); } }";
    let result = converted(&[("Money.java", MONEY), ("User.java", user)]);
    compare_restyled(&result.before, &result.after, &["--style", "clean"]).exits(1);
    let changes = [
        ("User.java", "a.amount()", "b.amount()"),
        ("Money.java", "{", "{ public long amount() { return 1; }"),
        ("Money.java", "{", "{ public int hashCode() { return 1; }"),
        ("Money.java", "{", "{ public Money { amount++; }"),
        ("Money.java", "long amount, boolean paid", "boolean paid, long amount"),
    ];
    for (name, old, new) in changes {
        let project = Project::new(&result.files);
        project.edit(name, old, new);
        let after = Setup::new(jdk::lomboks()[0], 17).without_lombok().compile(&project.files()).unwrap();
        compare_restyled(&result.before, &after, RECORDS).exits(1);
    }
    let project = Project::new([("Money.java", MONEY), ("User.java", user)]);
    assert_has(&verify(&project, &[RECORDS, &["--release", "17"]].concat()).exits(0).text(), &["restyled by records"]);
}

fn modules() -> Project {
    let on_17 = |pom: String| pom.replace(">8<", ">17<");
    Project::new([
        ("pom.xml", aggregator(&["core", "shop", "other"])),
        ("core/pom.xml", on_17(module("core", ""))),
        ("core/src/main/java/core/Money.java", format!("package core;\n{MONEY}")),
        ("shop/pom.xml", on_17(module("shop", &dependency_on("core")))),
        (
            "shop/src/main/java/Shop.java",
            "class Shop { long f(core.Money money) { return money.getAmount(); } }".into(),
        ),
        ("other/pom.xml", on_17(module("other", ""))),
        (
            "other/src/main/java/core/Money.java",
            "package core; public class Money { public long getAmount() { return 0; } }".into(),
        ),
        (
            "other/src/main/java/Other.java",
            "class Other { long f(core.Money money) { return money.getAmount(); } }".into(),
        ),
    ])
}

mod slow {
    use super::*;

    #[test]
    fn calls_follow_in_every_module_that_sees_the_class() {
        let project = modules();
        project.commit_all();
        let only_core = project.unlombok(&[&["diff", "core"], RECORDS].concat()).exits(0);
        assert_has(&only_core.text(), &["final class Money"]);
        let previewed = project.unlombok(&[&["diff"], RECORDS].concat()).exits(0).diffed_files();
        assert_eq!(previewed, ["core/src/main/java/core/Money.java", "shop/src/main/java/Shop.java"]);
        project.unlombok(&[&["apply", "--remove-dependency", "--report", "pr.md"], RECORDS].concat()).exits(0);
        assert_has(&project.text("shop/src/main/java/Shop.java"), &["money.amount()"]);
        assert_has(&project.text("pr.md"), &["records", "Money"]);
        project.unlombok(&[&["verify", "--base", "HEAD"], RECORDS].concat()).exits(0);
    }
}
