/** Why a question has no answer, for now or for good. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    final String kind;
    /** Whether a type can't be found, as opposed to an error that another answer may mend. */
    final boolean lacksType;
    /** The number of the call that it is about, or -1. */
    final int call;

    private Refusal(String kind, String cause, boolean lacksType, int call) {
        super(cause, null, false, false);
        this.kind = kind;
        this.lacksType = lacksType;
        this.call = call;
    }

    static Refusal missingType(Object name) {
        return new Refusal("unresolved", "`" + name + "` can't be found", true, -1);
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
        return first == null || (second != null && second.lacksType && !first.lacksType) ? second : first;
    }
}
