package banrye;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StreamTokenizer;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Calls a Java method as a judge would: arguments from standard input, result to output. Whatever
 * the program itself prints goes to standard error.
 */
public final class Call {
    /** The method's name, its result's type, and then each parameter's. */
    private static final String[] SIGNATURE = System.getenv("BANRYE_SIGNATURE").split(" ");

    private Call() {}

    public static void main(String[] args) throws Throwable {
        StreamTokenizer input =
                new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in), 1024));
        Object[] values = new Object[SIGNATURE.length - 2];
        Class<?>[] types = new Class<?>[values.length];
        for (int at = 0; at < values.length; at++) {
            boolean isList = SIGNATURE[at + 2].equals("list");
            values[at] = isList ? readList(input) : (Object) readInt(input);
            types[at] = isList ? int[].class : int.class;
        }
        PrintStream output = System.out;
        System.setOut(System.err);
        try {
            output.println(show(call(types, values)));
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        } catch (NoSuchMethodException missing) {
            System.err.println("banrye: the judge needs " + missing.getMessage());
            throw missing;
        }
        output.flush();
    }

    private static Object call(Class<?>[] types, Object[] values)
            throws ReflectiveOperationException {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        Class<?> owner = Class.forName(System.getProperty("banrye.class"), true, loader);
        Method method = owner.getDeclaredMethod(SIGNATURE[0], types);
        method.setAccessible(true);
        return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : create(owner), values);
    }

    /** An instance of the class, inside one of its outer class if it needs that. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor =
                outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
    }

    private static int readInt(StreamTokenizer input) throws IOException {
        input.nextToken();
        return (int) input.nval;
    }

    private static int[] readList(StreamTokenizer input) throws IOException {
        int[] list = new int[readInt(input)];
        for (int at = 0; at < list.length; at++) {
            list[at] = readInt(input);
        }
        return list;
    }

    private static String show(Object result) {
        if (result == null || !result.getClass().isArray()) {
            return String.valueOf(result);
        }
        StringBuilder items = new StringBuilder();
        for (int at = 0; at < Array.getLength(result); at++) {
            items.append(Array.get(result, at)).append(' ');
        }
        return items.toString();
    }
}
