import java.util.List;

/** A file in which all of Lombok is expanded but what needs types. Markers stand there. */
final class Draft {
    /** Starts the name of a method that stands for a {@code @Delegate}. The question's number follows. */
    static final String DELEGATE = "unlombok$delegate$";
    /** The same for an {@code @ExtensionMethod}. */
    static final String EXTENSION = "unlombok$extension$";
    /** Starts the type of a variable that was declared with {@code val} or {@code var}. */
    static final String VAL = "unlombok$val$";
    /** Starts each marker of a rule. {@code facts.rs} says what they ask. */
    static final String RULE = "unlombok$ask$";
    static final String THROWN = RULE + "thrown$";
    static final String SERIALIZABLE = RULE + "serializable$";
    static final String RESOURCE = RULE + "resource$";
    static final String RECEIVER = "/*" + RULE + "receiver$";
    static final String CLASSES = "/*" + RULE + "classes*/";
    /** Starts a comment with a number. After the name of a called method, that is the call's. */
    static final String COMMENT = "/*unlombok$";

    final String id;
    final boolean isAsked;
    final String fileName;
    final String packageName;
    /** This is empty where only the signatures are of use. */
    final String text;
    /** This is the text without statements. It is empty where answers will add members. */
    final String signatures;
    final List<String> topLevelTypes;

    Draft(List<String> fields) {
        id = fields.get(2);
        isAsked = Boolean.parseBoolean(fields.get(3));
        fileName = fields.get(4);
        packageName = fields.get(5);
        text = fields.get(6);
        signatures = fields.get(7);
        topLevelTypes = fields.subList(8, fields.size());
    }

    /** The number after {@code prefix} in a marker's name, or -1 if the name is no such marker. */
    static int number(CharSequence name, String prefix) {
        String text = name.toString();
        return text.startsWith(prefix) ? Integer.parseInt(text.substring(prefix.length())) : -1;
    }
}
