package org.ontobus.manet.custody;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * What one node tells another at a time. The answer has a {@link Verdict} for each entry.
 *
 * @param toCarry whether the letters are offered to a carrier, and not only to their addressee or publisher
 */
record Parcel(int number, boolean toCarry, List<Registration> registrations, List<Entry> entries) {
    static final int MAX_ENTRIES = 128;
    private static final int HELD = 1;
    private static final int ENCLOSED = 2;

    /** A docket, whether the sender has its event, and that event if it was asked for. */
    @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
    record Entry(Docket docket, boolean held, byte @Nullable [] event) {}

    /**
     * What the receiver says of an entry.
     *
     * @param standing with the receiver itself
     * @param send whether it asks for the event
     * @param later whether it wants to be told of the letter again
     */
    record Verdict(Standing standing, boolean send, boolean later) {
        static final Verdict NOTED = new Verdict(Standing.PENDING, false, false);

        void write(Packer out) {
            out.u8(standing.code << 2 | (send ? 1 : 0) | (later ? 2 : 0));
        }

        static Verdict read(Unpacker in) {
            int bits = in.u8();
            return new Verdict(Standing.of(bits >> 2), (bits & 1) != 0, (bits & 2) != 0);
        }
    }

    Packer write(String sender, Packer out) {
        Spellings names = new Spellings(sender);
        return out.number(number)
                .u8(toCarry ? 1 : 0)
                .list(registrations, Registration::write)
                .list(entries, (entry, list) -> {
                    byte[] event = entry.event;
                    entry.docket.write(list, names);
                    list.u8(event != null ? ENCLOSED : entry.held ? HELD : 0).raw(event != null ? event : new byte[0]);
                });
    }

    static Parcel read(String sender, Unpacker in) {
        Spellings names = new Spellings(sender);
        return new Parcel(
                in.upTo(Integer.MAX_VALUE),
                in.u8() == 1,
                in.list(Registry.MAX_NAMES, Registration::read),
                in.list(MAX_ENTRIES, list -> {
                    Docket docket = Docket.read(list, names);
                    int form = list.upTo(ENCLOSED);
                    return new Entry(docket, form != 0, form == ENCLOSED ? list.raw(docket.size()) : null);
                }));
    }
}
