import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the types of a file's variables in two rounds, even if each is made from the one before.
 *
 * <p>In the first round they are declared with Java's {@code var}. That gives only guesses, since it takes a newer
 * release, and Lombok widens some types. The second round has the guesses as written types. They count if each of
 * them is then the type of its initializer, since one round for each variable would have ended in the same text.
 */
final class Chain {
    private static final Pattern MARKER = Pattern.compile(Pattern.quote(Draft.VAL) + "(\\d+)");

    /** The rounds work on this copy, so that a wrong guess leaves no trace. */
    final Source trial;
    private final Source source;
    private final Map<Integer, String> guesses = new HashMap<>();

    Chain(Source source) {
        this.source = source;
        trial = new Source(source.draft, false, source.precedence);
        declare(question -> "var");
    }

    void guess(Attributed file) {
        for (Map.Entry<Integer, Variables.Inferred> variable : variablesOf(file)) {
            if (variable.getValue() != null) {
                guesses.put(variable.getKey(), variable.getValue().type);
            }
        }
        declare(guesses::get);
    }

    boolean hasGuesses() {
        return !guesses.isEmpty();
    }

    void confirm(Attributed file) {
        Map<Integer, Variables.Inferred> confirmed = new HashMap<>();
        for (Map.Entry<Integer, Variables.Inferred> variable : variablesOf(file)) {
            if (variable.getValue() == null || !variable.getValue().type.equals(guesses.get(variable.getKey()))) {
                return;
            }
            confirmed.put(variable.getKey(), variable.getValue());
        }
        for (Matcher marker = MARKER.matcher(source.text()); marker.find(); ) {
            int question = Integer.parseInt(marker.group(1));
            if (confirmed.containsKey(question)) {
                confirmed.get(question).answer(source, question, marker.start(), marker.end());
            }
        }
    }

    /** An annotation keeps the number of each variable that gets a type. One that gets null keeps its marker. */
    private void declare(Function<Integer, String> typeOf) {
        trial.restartFrom(source);
        for (Matcher marker = MARKER.matcher(source.text()); marker.find(); ) {
            String type = typeOf.apply(Integer.parseInt(marker.group(1)));
            if (type != null) {
                trial.replace(marker.start(), marker.end(), "@SuppressWarnings(\"" + marker.group() + "\") " + type);
            }
        }
        trial.applyEdits();
    }

    /** Each annotated variable has its number, and the type of its initializer or null. */
    private static List<Map.Entry<Integer, Variables.Inferred>> variablesOf(Attributed file) {
        List<Map.Entry<Integer, Variables.Inferred>> variables = new ArrayList<>();
        new TreePathScanner<Void, Void>() {
            @Override
            public Void visitVariable(VariableTree variable, Void unused) {
                Matcher marker = MARKER.matcher(variable.getModifiers().getAnnotations().toString());
                if (marker.find()) {
                    var inferred = inferredOrNull(file, getCurrentPath());
                    variables.add(new HashMap.SimpleEntry<>(Integer.parseInt(marker.group(1)), inferred));
                }
                return super.visitVariable(variable, unused);
            }
        }.scan(file.unit, null);
        return variables;
    }

    private static Variables.Inferred inferredOrNull(Attributed file, TreePath variable) {
        try {
            return new Variables(file).infer(variable);
        } catch (Refusal refusal) {
            // An ordinary round reports it.
            return null;
        }
    }
}
