package org.ontobus.manet.storing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.ontology.syntax.Folders;

/** Holds a data folder for one node, once it is known to be of this release's format. */
final class FolderLock implements AutoCloseable {
    private static final String FORMAT = "ontobus mesh data format 1";

    /** Closing any channel to a file drops the whole process's lock on it, so a second node here must not even look. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel channel;

    private FolderLock(Path folder, FileChannel channel) {
        this.folder = folder;
        this.channel = channel;
    }

    static FolderLock take(Path given) {
        try {
            Path folder = (Files.isDirectory(given) ? given : Files.createDirectories(given)).toRealPath();
            synchronized (HELD_HERE) {
                if (HELD_HERE.contains(folder)) {
                    throw inUse(given);
                }
                FolderLock lock = new FolderLock(folder, lock(folder, given));
                HELD_HERE.add(folder);
                return lock;
            }
        } catch (IOException e) {
            String reason = e instanceof FileAlreadyExistsException ? "it is a file" : Folders.reason(e);
            throw new RefusedException(Problem.of(Code.UNAVAILABLE, "cannot be the data folder: " + reason)
                    .in(given.toString()));
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            HELD_HERE.remove(folder);
        }
    }

    private static FileChannel lock(Path folder, Path given) throws IOException {
        FileChannel channel =
                FileChannel.open(folder.resolve("mesh.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() == null) {
                throw inUse(given);
            }
            Path marker = folder.resolve("mesh.format");
            String found = Files.exists(marker) ? Files.readString(marker).strip() : "";
            if (found.isEmpty()) {
                Files.writeString(marker, FORMAT + "\n");
            } else if (!found.equals(FORMAT)) {
                throw new RefusedException(
                        Versions.later("the data folder", found, FORMAT).in(marker.toString()));
            }
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static RefusedException inUse(Path given) {
        return new RefusedException(Problem.of(
                        Code.UNAVAILABLE,
                        "the data folder is in use by another peer or gateway; stop that one, or choose another folder")
                .in(given.toString()));
    }
}
