import java.lang.reflect.Executable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Makes the {@link Exerciser}'s calls on each mutant of a result, and prints a line for each: "invalid" if the JVM
 * rejects it, "same" if it behaves as the result or as the original does, and else "differs".
 *
 * <p>Its arguments are a seed, the folders of the original and of the result, and a file that lists the mutants' folders.
 * It ends early after a mutant that never returns.
 */
public final class Mutants {
    private static final int SECONDS_FOR_ONE = 20;

    public static void main(String[] arguments) throws Exception {
        long seed = Long.parseLong(arguments[0]);
        Path result = Path.of(arguments[2]);
        List<Executable> api = new Exerciser(result, seed).api(result);
        List<String> ofResult = new Exerciser(result, seed).exercise(api);
        List<String> ofOriginal = logOrNothing(Path.of(arguments[1]), seed, api);
        if (!ofResult.equals(new Exerciser(result, seed).exercise(api))) {
            throw new AssertionError("two runs of the result differ");
        }
        for (String line : Files.readAllLines(Path.of(arguments[3]))) {
            FutureTask<String> verdict = new FutureTask<>(() -> {
                Exerciser mutant = new Exerciser(Path.of(line), seed);
                try {
                    mutant.api(Path.of(line));
                } catch (VerifyError | ClassFormatError rejected) {
                    return "invalid";
                }
                List<String> log = logOrNothing(Path.of(line), seed, api);
                return !log.isEmpty() && (log.equals(ofResult) || log.equals(ofOriginal)) ? "same" : "differs";
            });
            new Thread(verdict).start();
            try {
                System.out.println("mutant " + verdict.get(SECONDS_FOR_ONE, TimeUnit.SECONDS));
            } catch (TimeoutException endless) {
                System.out.println("mutant differs");
                Runtime.getRuntime().halt(0);
            }
        }
    }

    /** The original of a record lacks some of its methods. */
    private static List<String> logOrNothing(Path folder, long seed, List<Executable> api) {
        try {
            return new Exerciser(folder, seed).exercise(api);
        } catch (Exception | LinkageError | AssertionError failure) {
            return List.of();
        }
    }
}
