package banrye;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Points a class's uses of process-wide things at the host's stand-ins of the same names. Only the
 * constant pool changes, so this works on every version of Java, with no security manager.
 */
final class Redirector {
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    /** The length of a constant after its tag, by tag. A text adds its own length. */
    private static final int[] LENGTHS = {
        0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
    };
    private static final int COUNT_OFFSET = 8;
    private static final List<String> REDIRECTED =
            Arrays.asList(
                    "java/lang/System.exit",
                    "java/io/FileDescriptor.in",
                    "java/io/FileDescriptor.out");

    private final ByteBuffer file;
    /** Where each constant's tag is, and last, where the pool ends. */
    private final int[] offsets;

    Redirector(byte[] bytes) {
        file = ByteBuffer.wrap(bytes);
        offsets = new int[file.getChar(COUNT_OFFSET) + 1];
        int at = COUNT_OFFSET + 2;
        for (int index = 1; index < offsets.length - 1; index++) {
            offsets[index] = at;
            int tag = file.get(at);
            at += 1 + LENGTHS[tag] + (tag == TEXT ? file.getChar(at + 1) : 0);
            index += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        offsets[offsets.length - 1] = at;
    }

    /** The class file, with the host's class added to the pool and referred to. */
    byte[] redirected() throws IOException {
        int count = offsets.length - 1;
        for (int index = 1; index < count; index++) {
            int tag = offsets[index] == 0 ? 0 : file.get(offsets[index]);
            if ((tag == FIELD || tag == METHOD) && REDIRECTED.contains(member(index))) {
                file.putChar(offsets[index] + 1, (char) (count + 1));
            }
        }
        file.putChar(COUNT_OFFSET, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream output = new DataOutputStream(bytes);
        output.write(file.array(), 0, offsets[count]);
        output.writeByte(TEXT);
        output.writeUTF("banrye/Host");
        output.writeByte(CLASS);
        output.writeShort(count);
        output.write(file.array(), offsets[count], file.limit() - offsets[count]);
        return bytes.toByteArray();
    }

    private String member(int index) {
        return text(link(link(index, 0), 0)) + "." + text(link(link(index, 1), 0));
    }

    /** The constant that a constant's first or second field refers to. */
    private int link(int index, int field) {
        return file.getChar(offsets[index] + 1 + 2 * field);
    }

    private String text(int index) {
        return new String(file.array(), offsets[index] + 3, link(index, 0), StandardCharsets.UTF_8);
    }
}
