import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Answers the questions of one source root, in rounds. Each round has javac attribute the files that are still open,
 * and answers what rests on no error. Delegates come first, since statements may call their methods.
 */
final class Compilation implements Closeable {
    /** Attribution must go on past any error, and nothing after it is needed. */
    private static final List<String> OPTIONS = List.of(
            "-proc:none", "-parameters", "-Xprefer:source", "-nowarn", "-Xdiags:verbose", "-Xmaxerrs", "10000000",
            "-XDshould-stop.ifError=ATTR", "-XDshould-stop.ifNoError=ATTR");
    private static final int JDK = Runtime.version().feature();
    /** So many rounds answer nearly every file, and a {@link Chain} takes two more. */
    private static final int ROUNDS_BEFORE_CHAINS = 5;

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final List<Source> sources;
    private final SourcePath sourcePath;
    private final ParameterNames parameterNames;
    private final int release;
    private final List<String> quirks;

    Compilation(List<Source> sources, List<String> classPath, int release, List<String> quirks) throws IOException {
        StandardJavaFileManager files = javac.getStandardFileManager(diagnostic -> {}, null, null);
        files.setLocation(StandardLocation.CLASS_PATH, classPath.stream().map(File::new).collect(Collectors.toList()));
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
        // Else javac would start the plugins that it finds on the class path.
        files.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
        this.sources = sources;
        this.sourcePath = new SourcePath(files, sources);
        this.parameterNames = new ParameterNames(classPath);
        this.release = Math.max(8, Math.min(release, JDK));
        this.quirks = quirks;
    }

    void answer() throws IOException {
        answerDelegates();
        List<Source> open = where(source -> source.isAsked && !source.isRefused()
                && Stream.of(Draft.VAL, Draft.EXTENSION, Draft.RULE).anyMatch(source.text()::contains));
        // Code for an old release may still use what `--release` hides, such as sun.misc.
        if (release < JDK) {
            open = answerStatements(open, level("--release"), false);
        }
        answerStatements(open, level("-source"), true);
    }

    @Override
    public void close() throws IOException {
        sourcePath.close();
    }

    private void answerDelegates() throws IOException {
        Predicate<Source> isOpen = source -> source.text().contains(Delegates.DECLARATION) && !source.hasCrashed()
                && (source.isAsked || sourcePath.shows(source));
        // Files that wait for each other are refused in the second round without progress.
        for (int idleRounds = 0; idleRounds < 2 && sources.stream().anyMatch(isOpen); ) {
            List<Source> open = where(isOpen);
            boolean isStuck = idleRounds > 0;
            List<String> level = level(release < JDK ? "--release" : "-source");
            round(open, level, file -> new Delegates(file, parameterNames).answer(isStuck));
            idleRounds = open.stream().filter(Source::applyEdits).count() == 0 ? idleRounds + 1 : 0;
        }
    }

    /** Returns the files that got stuck, unless this is their last chance. */
    private List<Source> answerStatements(List<Source> sources, List<String> level, boolean isLastChance)
            throws IOException {
        List<Source> stuck = new ArrayList<>();
        int rounds = 0;
        for (List<Source> open = sources; !open.isEmpty(); rounds++) {
            if (rounds == ROUNDS_BEFORE_CHAINS) {
                answerChains(open, level);
            }
            List<Source> next = new ArrayList<>();
            round(open, level, file -> {
                var variables = new Variables(file);
                // Lombok too gives every variable its type before it looks at calls.
                if (!variables.answer()) {
                    new ExtensionCalls(file).answer();
                }
                if (file.lacksLibrary()) {
                    file.refuseOpenQuestions();
                } else if (file.source.hasEdits()) {
                    if (variables.needsAnotherLook()
                            || Stream.of(Draft.EXTENSION, Draft.RULE).anyMatch(file.source.text()::contains)) {
                        next.add(file.source);
                    }
                } else if (!file.hasOpenQuestions()) {
                    variables.checkUses();
                    new RuleQuestions(file).answer();
                    new NameQuestions(file).answer();
                    new RecordQuestions(file).answer();
                } else if (isLastChance) {
                    file.refuseOpenQuestions();
                } else {
                    stuck.add(file.source);
                }
            });
            open.forEach(Source::applyEdits);
            open = next;
        }
        return stuck;
    }

    private void answerChains(List<Source> open, List<String> level) throws IOException {
        Map<Source, Chain> chains = new LinkedHashMap<>();
        open.stream().filter(source -> source.text().contains(Draft.VAL)).map(Chain::new)
                .forEach(chain -> chains.put(chain.trial, chain));
        List<String> levelWithVar = release < 11 ? List.of("-source", "11") : level;
        round(List.copyOf(chains.keySet()), levelWithVar, file -> chains.get(file.source).guess(file));
        chains.values().removeIf(chain -> !chain.hasGuesses());
        round(List.copyOf(chains.keySet()), level, file -> chains.get(file.source).confirm(file));
        open.forEach(Source::applyEdits);
    }

    private List<String> level(String option) {
        String number = String.valueOf(release);
        return release == JDK ? List.of(option, number, "--enable-preview") : List.of(option, number);
    }

    /** A crash costs only the file that causes it. */
    private void round(List<Source> open, List<String> level, Consumer<Attributed> answer) throws IOException {
        if (open.isEmpty()) {
            return;
        }
        List<Attributed> files = List.of();
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        try {
            files = attribute(open, level, diagnostics);
        } catch (RuntimeException | StackOverflowError | AssertionError crash) {
            if (open.size() == 1) {
                boolean lacksType = diagnostics.getDiagnostics().stream().anyMatch(Compilation::isAboutMissingName);
                open.get(0).crash(lacksType ? Refusal.crashOnMissingType() : Refusal.crash(crash));
            } else {
                round(open.subList(0, open.size() / 2), level, answer);
                round(open.subList(open.size() / 2, open.size()), level, answer);
            }
        }
        for (Attributed file : files) {
            try {
                answer.accept(file);
            } catch (RuntimeException | StackOverflowError | AssertionError crash) {
                file.source.crash(Refusal.crash(crash));
            }
        }
    }

    private static boolean isAboutMissingName(Diagnostic<?> diagnostic) {
        return String.valueOf(diagnostic.getCode()).matches("compiler\\.err\\.(cant\\.resolve|doesnt\\.exist).*");
    }

    private List<Attributed> attribute(
            List<Source> open, List<String> level, DiagnosticCollector<JavaFileObject> diagnostics) throws IOException {
        Map<URI, Source> byUri = new HashMap<>();
        List<JavaFileObject> files = new ArrayList<>();
        for (Source source : open) {
            var file = new SourcePath.Entry(source.draft.fileName, "", source::text);
            byUri.put(file.toUri(), source);
            files.add(file);
        }
        List<String> options = new ArrayList<>(OPTIONS);
        boolean isJava8 = level.equals(List.of("--release", "8")) && Java8Library.isAvailable();
        sourcePath.showJava8(isJava8);
        options.addAll(isJava8 ? List.of("-source", "8", "-target", "8") : level);
        var task = (JavacTask) javac.getTask(null, sourcePath, diagnostics, options, null, files);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        boolean needsAll = open.stream().anyMatch(Compilation::listsMembers);
        sourcePath.showMembers(needsAll ? name -> true : MemberNames.in(units)::contains);
        task.analyze();

        Map<URI, Attributed> attributed = new HashMap<>();
        for (CompilationUnitTree unit : units) {
            URI uri = unit.getSourceFile().toUri();
            attributed.put(uri, new Attributed(byUri.get(uri), unit, task, quirks));
        }
        for (var diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getSource() != null && attributed.containsKey(diagnostic.getSource().toUri())) {
                attributed.get(diagnostic.getSource().toUri()).add(diagnostic);
            }
        }
        return new ArrayList<>(attributed.values());
    }

    /** The answers to these questions rest on members that the file doesn't name. */
    private static boolean listsMembers(Source source) {
        return Stream.of(Draft.DELEGATE, Draft.EXTENSION, Draft.CLASSES).anyMatch(source.draft.text::contains);
    }

    private List<Source> where(Predicate<Source> test) {
        return sources.stream().filter(test).collect(Collectors.toList());
    }
}
