package org.ontobus.manet.storing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.StringDataType;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Shelf;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;

/**
 * A shelf in one MVStore file. After a crash it holds the changes up to some moment, which is not before the last
 * {@link #sync}. When the disk fails, a call throws an {@link UncheckedIOException}, and the next sync tries the same
 * changes again. Used by one thread at a time.
 */
public final class DiskShelf implements Shelf, AutoCloseable {
    private static final int CACHE_MB = 2;
    private static final int MAX_UNWRITTEN_BYTES = 1 << 20;
    private static final int ENTRY_BYTES = 100;

    /** Each write leaves a chunk of the file partly dead, so the living pages are now and then gathered. */
    private static final int SYNCS_PER_COMPACTION = 32;

    private static final int FILL_PERCENT = 60;

    private final FolderLock lock;
    private final Path file;

    /** Kept apart, because a store that fails to write closes itself and forgets. Empty stands for removed. */
    private final NavigableMap<String, Optional<byte[]>> unwritten = new TreeMap<>();

    private long unwrittenBytes;
    private long syncs;
    private @Nullable MVMap<String, byte[]> records;
    private boolean closed;

    private DiskShelf(FolderLock lock, Path file) {
        this.lock = lock;
        this.file = file;
    }

    /**
     * Opens the shelf in a folder, which is made if need be.
     *
     * @throws RefusedException if the folder is in use, is of a later release, or cannot be read
     */
    public static DiskShelf open(Path folder) {
        DiskShelf shelf =
                new DiskShelf(FolderLock.take(folder), folder.toAbsolutePath().resolve("mesh.shelf"));
        try {
            shelf.use(MVMap::isEmpty);
            return shelf;
        } catch (UncheckedIOException e) {
            shelf.lock.close();
            throw new RefusedException(Problem.of(Code.UNREADABLE, e.getMessage() + "; move it away to start empty"));
        }
    }

    @Override
    public byte @Nullable [] get(String key) {
        Optional<byte[]> change = unwritten.get(key);
        return (change != null ? change : use(map -> Optional.ofNullable(map.get(key)))).orElse(null);
    }

    @Override
    public void put(String key, byte[] record) {
        change(key, Optional.of(record), record.length);
    }

    @Override
    public void remove(String key) {
        change(key, Optional.empty(), 0);
    }

    @Override
    public List<String> keys(String prefix) {
        Set<String> keys = new TreeSet<>();
        use(map -> {
            for (Iterator<String> stored = map.keyIterator(prefix); stored.hasNext(); ) {
                String key = stored.next();
                if (!key.startsWith(prefix)) {
                    break;
                }
                keys.add(key);
            }
            return keys;
        });
        unwritten.subMap(prefix, prefix + Character.MAX_VALUE).forEach((key, change) -> {
            if (change.isPresent()) {
                keys.add(key);
            } else {
                keys.remove(key);
            }
        });
        return List.copyOf(keys);
    }

    @Override
    public void sync() {
        if (unwritten.isEmpty()) {
            return;
        }
        use(map -> {
            MVStore store = map.getStore();
            if (++syncs % SYNCS_PER_COMPACTION == 0) {
                store.compact(FILL_PERCENT, MAX_UNWRITTEN_BYTES);
            }
            unwritten.forEach(
                    (key, change) -> change.ifPresentOrElse(record -> map.put(key, record), () -> map.remove(key)));
            store.commit();
            store.sync();
            return map;
        });
        unwritten.clear();
        unwrittenBytes = 0;
    }

    /** Syncs, and lets go of the folder. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        try (lock) {
            sync();
            use(map -> {
                map.getStore().close();
                return map;
            });
        } finally {
            closed = true;
        }
    }

    private void change(String key, Optional<byte[]> change, int bytes) {
        unwritten.put(key, change);
        unwrittenBytes += bytes + ENTRY_BYTES;
        if (unwrittenBytes > MAX_UNWRITTEN_BYTES) {
            // So that a full disk is not tried again at each change.
            unwrittenBytes = 0;
            sync();
        }
    }

    private <T> T use(Function<MVMap<String, byte[]>, T> work) {
        if (closed) {
            throw new IllegalStateException(file + " is closed");
        }
        // An interrupted thread would close the file by touching it.
        boolean interrupted = Thread.interrupted();
        try {
            if (records == null) {
                records = openRecords();
            }
            return work.apply(records);
        } catch (MVStoreException e) {
            if (records != null) {
                records.getStore().closeImmediately();
                records = null;
            }
            IOException cause = e.getCause() instanceof IOException io ? io : new IOException("it is damaged", e);
            throw new UncheckedIOException(file + " cannot be used: " + Folders.reason(cause), cause);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private MVMap<String, byte[]> openRecords() {
        MVStore store = new MVStore.Builder()
                .fileName(file.toString())
                .autoCommitDisabled()
                .autoCommitBufferSize(0)
                .cacheSize(CACHE_MB)
                .cacheConcurrency(1)
                .open();
        // Every commit is forced to the disk, so the room of what it replaced may be used again at once.
        store.setRetentionTime(0);
        return store.openMap(
                "records",
                new MVMap.Builder<String, byte[]>()
                        .keyType(StringDataType.INSTANCE)
                        .valueType(ByteArrayDataType.INSTANCE));
    }
}
