import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A draft in one compilation. Each answer is worked into its text, so that the next round can build on it. */
final class Source {
    enum Precedence { OVER_CLASS_PATH, UNDER_CLASS_PATH, DOUBTFUL }

    final Draft draft;
    final Precedence precedence;
    final boolean isAsked;
    private final List<String> answers = new ArrayList<>();
    private final Edits edits = new Edits();
    private String text;
    private boolean isRefused;
    private boolean hasCrashed;

    Source(Draft draft, boolean isAsked, Precedence precedence) {
        this.precedence = precedence;
        this.draft = draft;
        this.isAsked = isAsked;
        text = draft.text;
    }

    String text() {
        return text;
    }

    void restartFrom(Source other) {
        text = other.text;
    }

    /** What other files see of this one. Answers add members to a file with delegates. */
    String signatures(Predicate<String> isNeeded) throws IOException {
        return draft.text.contains(Draft.DELEGATE) ? text : draft.signatures(isNeeded);
    }

    /** The number in the marker comment at a position, or -1. */
    int numberAt(int position) {
        boolean isMarked = position >= 0 && text.startsWith(Draft.COMMENT, position);
        return isMarked ? Draft.number(text.substring(position, text.indexOf("*/", position)), Draft.COMMENT) : -1;
    }

    void replace(int start, int end, String code) {
        edits.replace(start, end, code.replace(TypeWriter.NAME_START, "").replace(TypeWriter.NAME_END, ""));
    }

    boolean hasEdits() {
        return !edits.isEmpty();
    }

    /** Returns whether there were any. */
    boolean applyEdits() {
        if (edits.isEmpty() || hasCrashed) {
            return false;
        }
        text = edits.applyTo(text);
        return true;
    }

    void answer(int question, String kind, List<String> fields) {
        answers.add(draft.id + "\t" + question + "\t" + kind + "\t" + String.join("\t", fields));
    }

    void refuse(int question, Refusal refusal) {
        isRefused = true;
        String cause = refusal.getMessage().replaceAll("[\\s\\p{Cntrl}]+", " ");
        answer(question, "refusal", List.of(refusal.kind, String.valueOf(refusal.call), cause));
    }

    void crash(Refusal refusal) {
        hasCrashed = true;
        refuse(0, refusal);
    }

    boolean hasCrashed() {
        return hasCrashed;
    }

    boolean isRefused() {
        return isRefused;
    }

    void writeAnswers(PrintWriter out) {
        answers.forEach(out::println);
    }
}
