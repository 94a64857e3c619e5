import java.io.IOException;
import lombok.*;

public class Wrapped {
    private final StringBuilder trace = new StringBuilder();

    private int note(String step, boolean fails) {
        if (trace.append(step).length() > 400) {
            trace.delete(0, 200);
        }
        if (fails) {
            throw new IllegalStateException(step);
        }
        return step.length();
    }

    @SneakyThrows
    public int branches(int number, boolean first, boolean second) {
        int sum = number > 0 ? note("up", first) : note("down", second);
        try {
            sum += note("inner", second) * 3;
        } catch (IllegalStateException caught) {
            sum -= note(caught.getMessage(), first);
        } finally {
            note("last", false);
        }
        switch (sum % 3) {
            case 0:
                return sum + 10;
            case 1:
                return sum + 20;
            default:
                return sum;
        }
    }

    @SneakyThrows
    public long loops(boolean fails, long start) {
        for (String step : new String[] {"a", "bb", "ccc"}) {
            start = start * 31 + note(step, fails && step.length() == 2);
        }
        return start;
    }

    @SneakyThrows
    @Synchronized
    public String guarded(boolean fails, String text) {
        return text + note("guarded", fails);
    }

    @SneakyThrows
    public int checked(@NonNull String text, boolean fails) {
        if (fails) {
            throw new IOException(text);
        }
        return note(text, false);
    }

    // With two resources, a mutant could keep Lombok's behaviour for one. That is a right result, and like neither side.
    public int closes(boolean isNull, boolean blockFails, boolean closeFails) {
        @Cleanup Resource resource = isNull ? null : new Resource("resource", closeFails);
        note(resource == null ? "none" : resource.name, blockFails);
        return note("done", false);
    }

    @Override
    public String toString() {
        return trace.toString();
    }

    @RequiredArgsConstructor
    private class Resource implements AutoCloseable {
        final String name;
        final boolean fails;

        @Override
        public void close() {
            note("close " + name, fails);
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
