package org.ontobus.manet.coding.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Count;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.manet.coding.entropy.TextModel;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;

/** Any text at all: through the {@link TextModel} while that has room, and else deflated. */
final class Texts implements Spelling {
    private static final int WINDOW = 32 << 10;
    private static final int BEST_RATIO = 1032;

    private enum Way {
        MODELLED,
        DEFLATED,
        PLAIN,
        /** Half of a surrogate pair, which JSON can hold, has no UTF-8. */
        CHARS
    }

    private final Tape tape;
    private final Choice way = new Choice(253, 1, 1, 1);
    private final Count length = Count.wide();
    private @Nullable TextModel model;

    Texts(Tape tape) {
        this.tape = tape;
    }

    /** Whether so much text has come that the model should be spared what can be told otherwise. */
    boolean isBusy() {
        return model != null && !model.hasRoom(TextModel.CAPACITY - TextModel.CAPACITY / 8);
    }

    @Override
    public boolean fits(String text, Habits habits) {
        return true;
    }

    @Override
    public String code(String text, Habits habits) {

        model = model != null ? model : new TextModel();
        byte[] utf8 = text.getBytes(UTF_8);
        byte[] deflated = model.hasRoom(utf8.length) ? utf8 : deflate(utf8);
        Way best = !new String(utf8, UTF_8).equals(text)
                ? Way.CHARS
                : model.hasRoom(utf8.length) ? Way.MODELLED : deflated.length < utf8.length ? Way.DEFLATED : Way.PLAIN;
        return switch (way.code(tape, List.of(Way.values()), best)) {
            case MODELLED -> new String(model.code(tape, habits.place, utf8), UTF_8);
            case DEFLATED -> {
                int size = length.upTo(tape, Integer.MAX_VALUE, utf8.length);
                // As characters it may take twice its bytes.
                tape.spend(2L * size);
                byte[] coded = bytes(deflated);
                yield tape.isReading() ? new String(inflate(coded, size), UTF_8) : text;
            }
            case PLAIN -> new String(bytes(utf8), UTF_8);
            case CHARS -> {
                ByteBuffer chars = ByteBuffer.allocate(2 * text.length());
                chars.asCharBuffer().put(text);
                yield ByteBuffer.wrap(bytes(chars.array())).asCharBuffer().toString();
            }
        };
    }

    private byte[] bytes(byte[] bytes) {
        return tape.bytes(length.code(tape, bytes.length), bytes);
    }

    private static byte[] deflate(byte[] bytes) {
        Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION, true);
        try {
            deflater.setInput(bytes);
            deflater.finish();
            Packer out = new Packer();
            byte[] part = new byte[Math.min(WINDOW, bytes.length + 16)];
            while (!deflater.finished()) {
                out.raw(part, 0, deflater.deflate(part));
            }
            return out.toBytes();
        } finally {
            deflater.end();
        }
    }

    private static byte[] inflate(byte[] deflated, int size) {
        if (size > (long) BEST_RATIO * deflated.length) {
            throw new Garbage("a deflated text is longer than its bytes can hold");
        }
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(deflated);
            byte[] bytes = new byte[size];
            if (inflater.inflate(bytes) != size || inflater.inflate(new byte[1]) != 0 || !inflater.finished()) {
                throw new Garbage("a deflated text has another length than it says");
            }
            return bytes;
        } catch (DataFormatException e) {
            throw new Garbage("a deflated text is damaged");
        } finally {
            inflater.end();
        }
    }
}
