package org.ontobus.cli.compatibility;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.apache.activemq.artemis.utils.UUIDGenerator;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Stores the fixtures of the release that the property {@code fixtures} names. */
class ReleaseMaker {
    @Test
    @EnabledIfSystemProperty(named = "fixtures", matches = ".+")
    void make(@TempDir Path scratch) throws Exception {
        String version = System.getProperty("fixtures");
        assertThat(version).matches("\\d+\\.\\d+\\.\\d+");
        Release release = new Release(Release.ALL.resolve(version));
        assertThat(release.folder().resolve("river.zip"))
                .as("what a release has stored is never made again")
                .doesNotExist();
        if (!Files.exists(release.given(""))) {
            FileUtils.copyDirectory(
                    Release.latest().given("").toFile(), release.given("").toFile());
        }
        hideHardwareAddress();

        new StoredMesh(release).make(scratch);
        try (Surroundings around = new Surroundings()) {
            new StoredGrid(release, around).make(scratch);
        }

        List<String> traces = traces(scratch);
        for (Path folder : List.of(scratch, release.folder())) {
            for (File file : FileUtils.listFiles(folder.toFile(), null, true)) {
                String bytes = Files.readString(file.toPath(), ISO_8859_1);
                assertThat(traces).as("what %s tells of this machine", file).noneMatch(trace -> has(bytes, trace));
            }
        }
    }

    /** Artemis would put it into the id of every node and message. */
    private static void hideHardwareAddress() throws ReflectiveOperationException {
        Field address = UUIDGenerator.class.getDeclaredField("address");
        address.setAccessible(true);
        address.set(UUIDGenerator.getInstance(), new byte[] {2, 0, 0, 0, 0, 1});
    }

    private static List<String> traces(Path scratch) throws IOException {
        List<String> traces = new ArrayList<>(List.of(
                scratch.getParent() + File.separator,
                Path.of("..").toRealPath() + File.separator,
                System.getProperty("user.home") + File.separator,
                '"' + System.getProperty("user.name") + '"',
                InetAddress.getLocalHost().getHostName()));
        for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            byte[] hardware = each.getHardwareAddress();
            if (hardware != null && !each.isLoopback()) {
                traces.addAll(
                        List.of(new String(hardware, ISO_8859_1), HexFormat.of().formatHex(hardware)));
                each.inetAddresses().forEach(address -> traces.add(address.getHostAddress()));
            }
        }
        // A shorter one would be found by chance.
        traces.removeIf(trace -> trace.length() < 5 || trace.equals("localhost"));
        return traces;
    }

    private static boolean has(String bytes, String trace) {
        return bytes.contains(trace) || bytes.contains(new String(trace.getBytes(UTF_16LE), ISO_8859_1));
    }
}
