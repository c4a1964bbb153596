package org.ontobus.manet.link;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;

/** The datagrams of an open mesh. A checksum tells them from whatever else comes to the port. */
final class Checked implements Wrapper {
    private static final int CHECK_BYTES = 2;

    private final Host host;

    Checked(Host host) {
        this.host = host;
    }

    @Override
    public int mark() {
        return MAGIC | VERSION;
    }

    @Override
    public int overhead() {
        return HEAD_BYTES + CHECK_BYTES;
    }

    @Override
    public byte[] wrap(byte[] body) {
        ByteBuffer datagram = ByteBuffer.allocate(body.length + overhead());
        datagram.put((byte) mark()).putInt(host.address()).put(body);
        return datagram.putShort(check(datagram.array())).array();
    }

    @Override
    public byte @Nullable [] unwrap(int sender, byte[] datagram) {
        int end = datagram.length - CHECK_BYTES;
        if (ByteBuffer.wrap(datagram).getShort(end) != check(datagram)) {
            host.counters().drop("garbage");
            return null;
        }
        return Arrays.copyOfRange(datagram, HEAD_BYTES, end);
    }

    private static short check(byte[] datagram) {
        CRC32C crc = new CRC32C();
        crc.update(datagram, 0, datagram.length - CHECK_BYTES);
        return (short) crc.getValue();
    }
}
