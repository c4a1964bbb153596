package org.ontobus.broker.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.ontology.syntax.Folders;

/**
 * A node's folder. It has a place for one primary and one backup, each locked for as long as it is open; a third would
 * wait for Artemis' own lock for ever, and say nothing. That lock decides which of the two serves.
 */
public final class DataFolder implements AutoCloseable {
    static final String MARKER = "ontobus.format";
    static final String FORMAT = "ontobus data format 1";

    /** Stands in the marker until a restore has ended. */
    static final String RESTORING = "being restored";

    /** Closing any channel to a file drops the whole process's lock on it, so a second node here must not even look. */
    private static final Set<Path> OPEN_HERE = ConcurrentHashMap.newKeySet();

    private static final int TRIES = 10;
    private static final long PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Path path;
    private final boolean backup;
    private final FileChannel lock;

    private DataFolder(Path path, boolean backup, FileChannel lock) {
        this.path = path;
        this.backup = backup;
        this.lock = lock;
    }

    public static DataFolder open(Path given, boolean backup) {
        return open(given, backup, () -> inUse(given, backup));
    }

    /** For work on a folder that no node may have open. */
    static DataFolder openIdle(Path given, boolean backup) {
        return open(
                given,
                backup,
                () -> new RefusedException(Problem.of(
                                Code.UNAVAILABLE,
                                "the data folder is in use; first stop its node, and the one that stands by")
                        .in(given.toString())));
    }

    static boolean isLock(Path file) {
        return file.endsWith(lockFile(Path.of(""), false)) || file.endsWith(lockFile(Path.of(""), true));
    }

    private static DataFolder open(Path given, boolean backup, Supplier<RefusedException> inUse) {
        try {
            Path path = (Files.isDirectory(given) ? given : Files.createDirectories(given)).toRealPath();
            synchronized (OPEN_HERE) {
                if (OPEN_HERE.contains(lockFile(path, backup))) {
                    throw inUse.get();
                }
                DataFolder folder = lock(path, backup, inUse);
                OPEN_HERE.add(lockFile(path, backup));
                return folder;
            }
        } catch (IOException e) {
            String reason = e instanceof FileAlreadyExistsException ? "it is a file" : Folders.reason(e);
            throw new RefusedException(Problem.of(Code.UNAVAILABLE, "cannot be the data folder: " + reason)
                    .in(given.toString()));
        }
    }

    public Path path() {
        return path;
    }

    /** What the other of the pair has left here, if anything. */
    public @Nullable Card partnerCard() {
        return Card.read(cardFile(!backup));
    }

    /** What this node's place had left here before, if anything. */
    public @Nullable Card ownCard() {
        return Card.read(cardFile(backup));
    }

    public void leave(Card card) throws IOException {
        if (!card.equals(ownCard())) {
            card.write(cardFile(backup));
        }
    }

    public boolean isPartnerRunning() {
        Path file = lockFile(path, !backup);
        synchronized (OPEN_HERE) {
            if (OPEN_HERE.contains(file)) {
                return true;
            }
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                return channel.tryLock() == null;
            } catch (IOException none) {
                return false;
            }
        }
    }

    /** Writes texts, by name, into a new folder of their own, and returns that. */
    public Path setAside(Map<String, String> files) {
        try {
            Path folder = Files.createTempDirectory(path, "set-aside-");
            int number = 0;
            for (Map.Entry<String, String> file : files.entrySet()) {
                // Each has a folder, since a rule is named after its file, and two schemas may share a name.
                String name =
                        file.getKey().replaceAll("(?s).*[/\\\\]", "").replaceAll("[^\\p{L}\\p{N}._-]|^\\.*$", "_");
                Files.writeString(
                        Files.createDirectory(folder.resolve(Integer.toString(++number)))
                                .resolve(name),
                        file.getValue());
            }
            return folder;
        } catch (IOException e) {
            throw new RefusedException(
                    Code.UNREADABLE, "this node's own files cannot be set aside: " + Folders.reason(e));
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            OPEN_HERE.remove(lockFile(path, backup));
        }
    }

    private Path cardFile(boolean ofBackup) {
        return path.resolve(ofBackup ? "ontobus.backup" : "ontobus.primary");
    }

    private static Path lockFile(Path path, boolean backup) {
        return path.resolve(backup ? "ontobus-backup.lock" : "ontobus.lock");
    }

    private static DataFolder lock(Path path, boolean backup, Supplier<RefusedException> inUse) throws IOException {
        FileChannel channel =
                FileChannel.open(lockFile(path, backup), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            // The partner holds it for a moment, when it looks whether this one runs.
            for (int tries = 1; channel.tryLock() == null; tries++) {
                if (tries == TRIES) {
                    throw inUse.get();
                }
                LockSupport.parkNanos(PAUSE_NS);
            }
            checkFormat(path.resolve(MARKER));
            DataFolder folder = new DataFolder(path, backup, channel);
            Card.check(folder.cardFile(false));
            Card.check(folder.cardFile(true));
            return folder;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static void checkFormat(Path marker) throws IOException {
        String found = Files.exists(marker) ? Files.readString(marker).strip() : "";
        if (found.isEmpty()) {
            Files.writeString(marker, FORMAT + "\n");
        } else if (found.equals(RESTORING)) {
            throw new RefusedException(Problem.of(
                            Code.UNREADABLE,
                            "a restore into the data folder did not end; empty the folder, and restore again")
                    .in(marker.toString()));
        } else if (!found.equals(FORMAT)) {
            throw new RefusedException(
                    Versions.later("the data folder", found, FORMAT).in(marker.toString()));
        }
    }

    private static RefusedException inUse(Path given, boolean backup) {
        return new RefusedException(Problem.of(
                        Code.UNAVAILABLE,
                        backup
                                ? "the data folder has a backup already; stop that one first"
                                : "the data folder is in use by another node; stop that one, choose another folder, or start this one with --backup")
                .in(given.toString()));
    }
}
