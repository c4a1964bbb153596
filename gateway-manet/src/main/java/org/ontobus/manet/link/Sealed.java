package org.ontobus.manet.link;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.TreeSet;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;

/**
 * Datagrams under AES-GCM. The nonce is the sender's address and a stamp: its time of day, made to rise with every
 * datagram. A stamp is taken once, and only if it is recent and not from before this node started, so nothing about
 * replays needs to be stored.
 */
final class Sealed implements Wrapper {
    /** How far two nodes' clocks may differ. */
    static final long SKEW_MS = 120_000;

    private static final int STAMPS_PER_MS = 1 << 16;
    private static final int CLEAR_BYTES = HEAD_BYTES + Long.BYTES;
    private static final int TAG_BYTES = 16;

    /** How many later datagrams may overtake one. */
    private static final int REORDERING = 64;

    private final Host host;
    private final MeshKey key;
    private final Cipher cipher;
    private final Lapsing<Integer, TreeSet<Long>> taken;
    private long startMs;
    private long stamp;

    Sealed(Host host, MeshKey key) {
        this.host = host;
        this.key = key;
        this.taken = new Lapsing<>(host.agenda(), 2 * SKEW_MS + 1, 1024);
        this.startMs = host.clock().millis();
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has AES-GCM", e);
        }
    }

    @Override
    public int mark() {
        return MAGIC | SEALED | VERSION;
    }

    @Override
    public int overhead() {
        return CLEAR_BYTES + TAG_BYTES;
    }

    @Override
    public byte[] wrap(byte[] body) {
        stamp = Math.max(stamp + 1, host.clock().millis() * STAMPS_PER_MS);
        byte[] datagram = ByteBuffer.allocate(body.length + overhead())
                .put((byte) mark())
                .putInt(host.address())
                .putLong(stamp)
                .array();
        try {
            begin(Cipher.ENCRYPT_MODE, datagram).doFinal(body, 0, body.length, datagram, CLEAR_BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("cannot seal a datagram", e);
        }
        return datagram;
    }

    @Override
    public byte @Nullable [] unwrap(int sender, byte[] datagram) {
        byte[] body;
        try {
            body = begin(Cipher.DECRYPT_MODE, datagram).doFinal(datagram, CLEAR_BYTES, datagram.length - CLEAR_BYTES);
        } catch (GeneralSecurityException e) {
            host.counters().drop("wrong-key");
            return null;
        }
        return isFresh(sender, ByteBuffer.wrap(datagram).getLong(HEAD_BYTES)) ? body : null;
    }

    private Cipher begin(int mode, byte[] datagram) throws GeneralSecurityException {
        cipher.init(mode, key.aes, new GCMParameterSpec(8 * TAG_BYTES, datagram, 1, CLEAR_BYTES - 1));
        cipher.updateAAD(datagram, 0, 1);
        return cipher;
    }

    private boolean isFresh(int sender, long theirs) {
        long nowMs = host.clock().millis();
        long sentMs = theirs / STAMPS_PER_MS;
        // A clock that was ahead at the start, and was then corrected, must not leave the node deaf.
        startMs = Math.min(startMs, nowMs);
        if (sentMs < startMs || Math.abs(nowMs - sentMs) > SKEW_MS) {
            return refuse("wrong-time");
        }
        TreeSet<Long> stamps = taken.get(sender);
        if (stamps == null && taken.isFull()) {
            return refuse("too-many-senders");
        }
        stamps = stamps == null ? new TreeSet<>() : stamps;
        if ((stamps.size() == REORDERING && theirs < stamps.first()) || !stamps.add(theirs)) {
            return refuse("replayed");
        }
        if (stamps.size() > REORDERING) {
            stamps.pollFirst();
        }
        taken.put(sender, stamps);
        return true;
    }

    private boolean refuse(String reason) {
        host.counters().drop(reason);
        return false;
    }
}
