import java.lang.module.ModuleFinder;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Why a question has no answer, for now or for good. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;
    private static final Pattern QUALIFIED_NAME = Pattern.compile("([a-z]\\w*(?:\\.[a-z]\\w*)+)\\.[A-Z]");
    private static final Set<String> JDK_PACKAGES = ModuleFinder.ofSystem().findAll().stream()
            .flatMap(module -> module.descriptor().packages().stream())
            .collect(Collectors.toSet());

    final String kind;
    /** Whether a type can't be found, as opposed to an error that another answer may mend. */
    final boolean lacksType;
    /** Whether such types are the only cause, and none is the JDK's, of which another release may show more. */
    boolean lacksLibrary;
    /** The number of the call that it is about, or -1. */
    final int call;

    private Refusal(String kind, String cause, boolean lacksType, int call) {
        super(cause, null, false, false);
        this.kind = kind;
        this.lacksType = lacksType;
        this.call = call;
    }

    static Refusal missingType(Object name) {
        var refusal = new Refusal("unresolved", "`" + name + "` can't be found", true, -1);
        Matcher qualified = QUALIFIED_NAME.matcher(name.toString());
        refusal.lacksLibrary = qualified.lookingAt() && !JDK_PACKAGES.contains(qualified.group(1));
        return refusal;
    }

    static Refusal unresolved(String cause) {
        return new Refusal("unresolved", cause, false, -1);
    }

    /** Lombok rejects this too, or makes code of it that doesn't compile. */
    static Refusal misuse(String cause) {
        return new Refusal("misuse", cause, false, -1);
    }

    static Refusal unsupported(String cause) {
        return new Refusal("unsupported", cause, false, -1);
    }

    static Refusal olderLombok(String cause) {
        return new Refusal("older-lombok", cause, false, -1);
    }

    static Refusal crash(Throwable crash) {
        String place = crash.getStackTrace().length == 0 ? "" : " at " + crash.getStackTrace()[0];
        return new Refusal("crash", crash + place, false, -1);
    }

    static Refusal crashOnMissingType() {
        return new Refusal("crash-unresolved", "javac gives up on a file with types that it can't find", true, -1);
    }

    Refusal atCall(int number) {
        return new Refusal(kind, getMessage(), lacksType, number);
    }

    /** The one that tells the user more. Either may be null. */
    static Refusal weightier(Refusal first, Refusal second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        Refusal chosen = second.lacksType && !first.lacksType ? second : first;
        // Once the other is mended, the missing type may no longer matter, as in the argument of a known method.
        return first.lacksLibrary == second.lacksLibrary ? chosen
                : new Refusal(chosen.kind, chosen.getMessage(), chosen.lacksType, chosen.call);
    }
}
