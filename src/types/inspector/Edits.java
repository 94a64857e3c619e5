import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Replacements in a text that don't overlap. */
final class Edits {
    private final List<Edit> edits = new ArrayList<>();

    void replace(int start, int end, String text) {
        edits.add(new Edit(start, end, text));
    }

    boolean isEmpty() {
        return edits.isEmpty();
    }

    /** Leaves no edit behind. */
    String applyTo(String text) {
        edits.sort(Comparator.comparingInt(edit -> edit.start));
        var result = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            result.append(text, copied, edit.start).append(edit.text);
            copied = edit.end;
        }
        edits.clear();
        return result.append(text, copied, text.length()).toString();
    }

    private static final class Edit {
        final int start;
        final int end;
        final String text;

        Edit(int start, int end, String text) {
            this.start = start;
            this.end = end;
            this.text = text;
        }
    }
}
