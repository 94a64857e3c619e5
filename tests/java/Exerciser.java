import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes the same random calls on two builds of a program, and fails at the first result that differs.
 *
 * <p>Its arguments are a seed and the two folders. The JVM has to give all objects one identity hash.
 */
public final class Exerciser {
    private static final int CALLS = 600;
    private static final Map<Class<?>, List<Object>> PRIMITIVES = Map.of(
            boolean.class, List.of(true, false),
            byte.class, List.of((byte) 0, (byte) -7),
            short.class, List.of((short) 0, (short) -300),
            char.class, List.of('a', '\uffff'),
            int.class, List.of(0, 1, Integer.MIN_VALUE),
            long.class, List.of(0L, -5L, 1L << 40),
            float.class, List.of(0f, -0f, Float.NaN, 1.5f),
            double.class, List.of(0d, -0d, Double.NaN, 1e100));

    private final ClassLoader loader;
    private final Random random;
    private final List<Object> made = new ArrayList<>();
    private final List<String> log = new ArrayList<>();

    Exerciser(Path folder, long seed) throws Exception {
        loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        random = new Random(seed);
    }

    public static void main(String[] arguments) throws Exception {
        long seed = Long.parseLong(arguments[0]);
        Exerciser before = new Exerciser(Path.of(arguments[1]), seed);
        Exerciser after = new Exerciser(Path.of(arguments[2]), seed);
        List<Executable> api = before.api(Path.of(arguments[1]));
        before.exercise(api);
        after.exercise(api);
        for (int line = 0; line < before.log.size(); line++) {
            if (!before.log.get(line).equals(after.log.get(line))) {
                throw new AssertionError("\n- " + before.log.get(line) + "\n+ " + after.log.get(line));
            }
        }
        System.out.print(before.log.size());
    }

    List<Executable> api(Path folder) throws Exception {
        List<Executable> api = new ArrayList<>();
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().matches(".*(?<!module-info)\\.class")).collect(Collectors.toList());
        }
        for (Path file : files) {
            String name = folder.relativize(file).toString().replace(".class", "").replace(File.separatorChar, '.');
            // javac may number local and anonymous classes in another order.
            if (!name.matches(".*\\$\\d.*")) {
                Class<?> type = loader.loadClass(name);
                api.addAll(Arrays.asList(type.getDeclaredMethods()));
                api.addAll(type.isEnum() ? List.of() : Arrays.asList(type.getDeclaredConstructors()));
            }
        }
        api.removeIf(member -> member.isSynthetic() || member instanceof Method && Modifier.isPrivate(member.getModifiers()));
        api.sort(Comparator.comparing(Executable::toString));
        return api;
    }

    List<String> exercise(List<Executable> api) throws Exception {
        for (int call = 0; call < CALLS && !api.isEmpty(); call++) {
            call(api.get(random.nextInt(api.size())));
        }
        for (Object left : made.subList(0, Math.min(made.size(), 60))) {
            log.add("equals of " + describe(left) + made.stream().map(right -> outcome(() -> left.equals(right))).collect(Collectors.joining()));
        }
        return log;
    }

    private void call(Executable original) throws Exception {
        Class<?> owner = own(original.getDeclaringClass());
        Class<?>[] types = Stream.of(original.getParameterTypes()).map(this::own).toArray(Class<?>[]::new);
        Object[] values = Stream.of(types).map(this::value).toArray();
        if (original instanceof Constructor) {
            Constructor<?> constructor = owner.getDeclaredConstructor(types);
            constructor.setAccessible(true);
            // A twin with the same values is what makes `equals` look at every field.
            long seed = random.nextLong();
            for (int twin = 0; twin < 2 && !Modifier.isAbstract(owner.getModifiers()); twin++) {
                record(original, () -> withRandomFields(constructor.newInstance(values), original.getDeclaringClass(), seed));
            }
            return;
        }
        Method method = owner.getDeclaredMethod(original.getName(), types);
        method.setAccessible(true);
        Object receiver = pick(made.stream().filter(owner::isInstance).collect(Collectors.toList()));
        if (receiver != null || Modifier.isStatic(method.getModifiers())) {
            record(original, () -> method.invoke(receiver, values));
            log.add("after " + original + ": " + describe(receiver));
        }
    }

    private Object withRandomFields(Object object, Class<?> original, long seed) throws Exception {
        random.setSeed(seed);
        if (original.isRecord() || original.getName().contains("Builder") || random.nextBoolean()) {
            return object;
        }
        Field[] fields = original.getDeclaredFields();
        Arrays.sort(fields, Comparator.comparing(Field::getName));
        for (Field field : fields) {
            Class<?> type = field.getType();
            boolean isPlain = type.isPrimitive() || type.isArray() || type == String.class || type == Object.class;
            if (isPlain && !Modifier.isStatic(field.getModifiers()) && !field.getName().contains("$")) {
                Field own = object.getClass().getDeclaredField(field.getName());
                own.setAccessible(true);
                own.set(object, value(own.getType()));
            }
        }
        return object;
    }

    private void record(Executable member, Call call) {
        log.add(member + " gives " + outcome(() -> {
            Object result = call.run();
            if (result != null && result.getClass().getClassLoader() == loader && made.stream().noneMatch(it -> it == result)) {
                made.add(result);
            }
            return describe(result);
        }));
    }

    private Object value(Class<?> type) {
        if (type.isPrimitive()) {
            return pick(PRIMITIVES.get(type));
        }
        if (random.nextInt(5) == 0) {
            return null;
        }
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), random.nextInt(3));
            for (int index = 0; index < Array.getLength(array); index++) {
                Array.set(array, index, value(type.getComponentType()));
            }
            return array;
        }
        List<Object> choices = new ArrayList<>(List.of("", "a", 1, 2L, Double.NaN, true, 'c', new ArrayList<>(List.of("a")),
                new LinkedHashSet<>(List.of("b")), new HashMap<>(Map.of("k", "v")), new int[] {1}));
        choices.addAll(made.subList(0, Math.min(made.size(), type == Object.class ? 8 : 100)));
        choices.removeIf(choice -> !type.isInstance(choice));
        return pick(choices);
    }

    private Object pick(List<Object> choices) {
        return choices.isEmpty() ? null : choices.get(random.nextInt(choices.size()));
    }

    private Class<?> own(Class<?> type) {
        try {
            return type.isPrimitive() ? type : Class.forName(type.getName(), false, loader);
        } catch (ClassNotFoundException missing) {
            throw new AssertionError(missing);
        }
    }

    private static String describe(Object value) {
        Object[] both = {outcome(() -> Arrays.deepToString(new Object[] {value})), outcome(() -> Arrays.deepHashCode(new Object[] {value}))};
        return Arrays.toString(both).replaceAll("\\$\\$Lambda[$/\\w]*|\\$\\d+", "");
    }

    private static String outcome(Call call) {
        try {
            return String.valueOf(call.run());
        } catch (Throwable thrown) {
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            // The JVM's own messages name the class loader.
            boolean isJvms = cause instanceof ClassCastException || cause instanceof LinkageError;
            return "thrown " + (isJvms ? cause.getClass() : cause);
        }
    }

    private interface Call {
        Object run() throws Exception;
    }
}
