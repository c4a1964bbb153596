package org.ontobus.manet.custody;

import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * How a node introduces itself, at the head of each message.
 *
 * @param addresses whether it has a use for registrations, as a publisher, gateway or carrier
 */
record Card(String name, boolean addresses, boolean carries) {
    /** Of a node that has only been heard querying. */
    static final Card STRANGER = new Card("", true, false);

    /** The kinds of message, which share a byte with the card's flags. */
    static final int HELLO = 0;

    /** A hello that asks for one. */
    static final int WHO = 1;

    static final int PARCEL = 2;
    static final int ANSWER = 3;

    static Card of(Self self, Letters letters) {
        boolean carries = self.settings.carrying();
        return new Card(self.name, carries || self.gateway || letters.own.all.letters > 0, carries);
    }

    Packer write(int kind, Packer out) {
        return out.u8(kind << 4 | (addresses ? 1 : 0) | (carries ? 2 : 0)).text(name);
    }

    /** Reads what follows the first byte. */
    static Card read(int first, Unpacker in) {
        return new Card(in.text().intern(), (first & 1) != 0, (first & 2) != 0);
    }
}
