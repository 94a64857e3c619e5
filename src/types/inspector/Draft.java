import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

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
    static final String INHERITANCE = RULE + "inheritance$";
    static final String TYPE = "/*" + RULE + "type$";
    static final String WILDCARDS = "/*" + RULE + "wildcards ";
    static final String RESOURCE = RULE + "resource$";
    static final String RECEIVER = "/*" + RULE + "receiver$";
    static final String CLASSES = "/*" + RULE + "classes*/";
    /** Starts a comment with a number. After the name of a called method, that is the call's. */
    static final String COMMENT = "/*unlombok$";

    final String id;
    final boolean isAsked;
    final String fileName;
    final String packageName;
    /** This is empty for a file that has no questions. */
    final String text;
    final List<String> topLevelTypes;
    private final String place;
    /** The names of each part of the signatures are followed by its text. This is null until javac needs it. */
    private List<String> parts;

    Draft(List<String> fields) {
        id = fields.get(2);
        isAsked = Boolean.parseBoolean(fields.get(3));
        fileName = fields.get(4);
        packageName = fields.get(5);
        text = fields.get(6);
        place = fields.get(7);
        topLevelTypes = fields.subList(8, fields.size());
    }

    /** The text without statements, and without the members whose names are not needed. See {@code signatures.rs}. */
    synchronized String signatures(Predicate<String> isNeeded) throws IOException {
        if (parts == null) {
            parts = Requests.askForRecord(place);
        }
        var signatures = new StringBuilder();
        for (int i = 0; i < parts.size(); i += 2) {
            if (parts.get(i).isEmpty() || Arrays.stream(parts.get(i).split(" ")).anyMatch(isNeeded)) {
                signatures.append(parts.get(i + 1));
            }
        }
        return signatures.toString();
    }

    /** The number after {@code prefix} in a marker's name, or -1 if the name is no such marker. */
    static int number(CharSequence name, String prefix) {
        String text = name.toString();
        return text.startsWith(prefix) ? Integer.parseInt(text.substring(prefix.length())) : -1;
    }
}
