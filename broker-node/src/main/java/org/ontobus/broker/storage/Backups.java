package org.ontobus.broker.storage;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.ontology.syntax.Folders;

/**
 * Copies a data folder into one zip file, and back. The file's first entry names its format, and the folder's own follow
 * under {@code data/}.
 */
public final class Backups {
    private static final String MARKER = "ontobus.backup-format";
    private static final String FORMAT = "ontobus backup format 1";
    private static final String DATA = "data/";
    private static final int LONGEST_MARKER = 200;

    /** What was copied, before compression. */
    public record Size(int files, long bytes) {
        Size plus(long more) {
            return new Size(files + 1, bytes + more);
        }
    }

    private Backups() {}

    /** Holds both places of the folder meanwhile, so no node starts on it. The file appears whole or not at all. */
    public static Size save(Path data, Path file) {
        if (!Files.isRegularFile(data.resolve(DataFolder.MARKER))) {
            throw refusal(Code.UNREADABLE, "is no node's data folder, since it has no " + DataFolder.MARKER, data);
        }
        if (Files.exists(file)) {
            throw refusal(Code.UNAVAILABLE, "exists already; choose another name, or remove it", file);
        }
        try (DataFolder primary = DataFolder.openIdle(data, false);
                DataFolder standby = DataFolder.openIdle(data, true)) {
            Path parent = Files.createDirectories(
                    Objects.requireNonNull(file.toAbsolutePath().getParent()));
            if (parent.toRealPath().startsWith(primary.path())) {
                throw refusal(Code.UNSUPPORTED, "a backup cannot be kept in the folder that it copies", file);
            }
            // Only its owner may read a temporary file, which suits what the journal holds.
            Path draft = Files.createTempFile(parent, ".ontobus-backup", ".part");
            try {
                Size size = write(primary.path(), draft);
                Files.move(draft, file);
                return size;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw refusal(Code.UNAVAILABLE, "the backup cannot be made: " + reason(e), file);
        }
    }

    /** Reads all of a backup, and holds each file against its checksum. */
    public static Size check(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            ZipEntry marker = zip.getEntry(MARKER);
            ZipEntry layout = zip.getEntry(DATA + DataFolder.MARKER);
            if (marker == null || layout == null) {
                throw refusal(Code.UNREADABLE, "is no backup of a node", file);
            }
            requireFormat(text(zip, marker), FORMAT, file);
            requireFormat(text(zip, layout), DataFolder.FORMAT, file);
            Size size = new Size(0, 0);
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (!entry.getName().equals(MARKER) && !isPlain(entry.getName())) {
                    throw new ZipException("the entry " + Problem.printable(entry.getName()) + " is out of place");
                }
                long bytes = copy(zip, entry, OutputStream.nullOutputStream());
                size = entry.isDirectory() || entry.getName().equals(MARKER) ? size : size.plus(bytes);
            }
            return size;
        } catch (ZipException | EOFException e) {
            throw refusal(Code.UNREADABLE, "is damaged, or no backup of a node: " + e.getMessage(), file);
        } catch (IOException e) {
            throw refusal(Code.UNREADABLE, "cannot be read: " + Folders.reason(e), file);
        }
    }

    /** The folder must be missing or empty. No node starts on one whose restore has not ended. */
    public static Size restore(Path file, Path data) {
        Size size = check(file);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            makeEmpty(data);
            try (DataFolder primary = DataFolder.openIdle(data, false);
                    DataFolder standby = DataFolder.openIdle(data, true)) {
                Path marker = primary.path().resolve(DataFolder.MARKER);
                Files.writeString(
                        marker,
                        DataFolder.RESTORING,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.TRUNCATE_EXISTING,
                        StandardOpenOption.SYNC);
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (!List.of(MARKER, DATA + DataFolder.MARKER).contains(entry.getName())) {
                        extract(
                                zip,
                                entry,
                                primary.path().resolve(entry.getName().substring(DATA.length())));
                    }
                }
                extract(zip, zip.getEntry(DATA + DataFolder.MARKER), marker);
            }
            return size;
        } catch (IOException e) {
            throw refusal(Code.UNAVAILABLE, "the backup cannot be restored here: " + reason(e), data);
        }
    }

    private static Size write(Path folder, Path draft) throws IOException {
        Size size = new Size(0, 0);
        try (FileOutputStream out = new FileOutputStream(draft.toFile());
                ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out))) {
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry(MARKER));
            zip.write((FORMAT + "\n").getBytes(StandardCharsets.UTF_8));
            for (Path part : parts(folder)) {
                // An operator may have linked the journal to another disk.
                try (Stream<Path> walk = Files.walk(part, FileVisitOption.FOLLOW_LINKS)) {
                    for (Path each : walk.sorted().toList()) {
                        String name = DATA + folder.relativize(each).toString().replace(File.separatorChar, '/');
                        boolean isFolder = Files.isDirectory(each);
                        zip.putNextEntry(new ZipEntry(isFolder ? name + "/" : name));
                        size = isFolder ? size : size.plus(Files.copy(each, zip));
                    }
                } catch (UncheckedIOException e) {
                    throw new IOException(reason(Objects.requireNonNull(e.getCause())), e);
                }
            }
            zip.finish();
            zip.flush();
            out.getFD().sync();
        }
        return size;
    }

    /** Without the locks, which reading would release, and what a file system keeps at its root. */
    private static List<Path> parts(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(each -> !DataFolder.isLock(each) && !each.endsWith("lost+found"))
                    .sorted()
                    .toList();
        }
    }

    private static void makeEmpty(Path data) throws IOException {
        if (Files.isDirectory(data) && !parts(data).isEmpty()) {
            throw refusal(Code.UNAVAILABLE, "is not empty; move it aside, or restore to another folder", data);
        } else if (!Files.exists(data)) {
            Files.createDirectories(data);
            if (data.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(data, PosixFilePermissions.fromString("rwx------"));
            }
        }
    }

    private static void extract(ZipFile zip, ZipEntry entry, Path target) throws IOException {
        Files.createDirectories(entry.isDirectory() ? target : Objects.requireNonNull(target.getParent()));
        if (!entry.isDirectory()) {
            try (FileOutputStream out = new FileOutputStream(target.toFile())) {
                copy(zip, entry, out);
                out.getFD().sync();
            }
        }
    }

    /** A {@link ZipFile} does not look at checksums itself. */
    private static long copy(ZipFile zip, ZipEntry entry, OutputStream out) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            long bytes = in.transferTo(out);
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(Problem.printable(entry.getName()) + " has the wrong checksum");
            }
            return bytes;
        }
    }

    /** Whether it stays inside the folder, on any system. */
    private static boolean isPlain(String name) {
        return name.startsWith(DATA)
                && Stream.of(name.replaceFirst("/$", "").split("/", -1))
                        .noneMatch(step -> step.matches("(?s)\\.{0,2}|.*[\\\\\\x00].*|[A-Za-z]:.*"));
    }

    private static String text(ZipFile zip, ZipEntry entry) throws IOException {
        try (InputStream in = zip.getInputStream(entry)) {
            return new String(in.readNBytes(LONGEST_MARKER), StandardCharsets.UTF_8).strip();
        }
    }

    private static void requireFormat(String found, String known, Path file) {
        if (!found.equals(known)) {
            throw new RefusedException(
                    Versions.later("the backup", found, known).in(file.toString()));
        }
    }

    private static String reason(IOException e) {
        return e instanceof FileSystemException at && at.getFile() != null
                ? at.getFile() + ": " + Folders.reason(e)
                : Folders.reason(e);
    }

    private static RefusedException refusal(Code code, String message, Path place) {
        return new RefusedException(Problem.of(code, message).in(place.toString()));
    }
}
