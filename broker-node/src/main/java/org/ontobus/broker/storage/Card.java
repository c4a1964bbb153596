package org.ontobus.broker.storage;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;

/**
 * What one of a pair leaves in the data folder for the other to read.
 *
 * @param address where it is reached while it serves
 * @param partner the other's address, once it has told its clients and peers of that; or empty
 */
public record Card(String name, boolean chain, String registrar, String address, String partner) {
    private static final String FORMAT = "1";

    public Card withPartner(String value) {
        return new Card(name, chain, registrar, address, value);
    }

    /** Null if there is none that can be read. */
    static @Nullable Card read(Path file) {
        Properties values = load(file);
        return !FORMAT.equals(values.getProperty("format"))
                ? null
                : new Card(
                        values.getProperty("name", ""),
                        Boolean.parseBoolean(values.getProperty("chain")),
                        values.getProperty("registrar", ""),
                        values.getProperty("address", ""),
                        values.getProperty("partner", ""));
    }

    /** Refuses one of a later release, which would be passed over, or overwritten. */
    static void check(Path file) {
        String found = load(file).getProperty("format", FORMAT);
        if (!found.equals(FORMAT)) {
            throw new RefusedException(
                    Versions.later("the address of a primary or backup", "format " + found, "format " + FORMAT)
                            .in(file.toString()));
        }
    }

    private static Properties load(Path file) {
        Properties values = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            values.load(in);
            return values;
        } catch (IOException | IllegalArgumentException unreadable) {
            return new Properties();
        }
    }

    /** The reader sees the old one or the new one, also after a power cut. */
    void write(Path file) throws IOException {
        Properties values = new Properties();
        values.putAll(Map.of(
                "format",
                FORMAT,
                "name",
                name,
                "chain",
                Boolean.toString(chain),
                "registrar",
                registrar,
                "address",
                address,
                "partner",
                partner));
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
            values.store(out, null);
            out.getFD().sync();
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
