package org.ontobus.broker.artemis.embedding;

import java.io.File;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileLock;
import java.util.Objects;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.HAPolicyConfiguration;
import org.apache.activemq.artemis.core.config.ha.SharedStoreBackupPolicyConfiguration;
import org.apache.activemq.artemis.core.config.ha.SharedStorePrimaryPolicyConfiguration;
import org.apache.activemq.artemis.core.server.ActivateCallback;
import org.apache.activemq.artemis.core.server.ActiveMQLockAcquisitionTimeoutException;
import org.apache.activemq.artemis.core.server.impl.FileLockNodeManager;
import org.jspecify.annotations.Nullable;

/**
 * Artemis' lock on a shared journal: whichever of a pair holds it serves. Artemis' own backup would wait for ever for a
 * primary that was killed while it started, and looks only twice a second, so the waiting is done here.
 */
public final class StoreLock extends FileLockNodeManager {
    private static final int SERVING = 1;
    private static final int POLL_MS = 50;

    private final Progress progress;
    private @Nullable FileLock held;

    /** Shared by the thread that activates Artemis and the one that waits for it. */
    public static final class Progress {
        public volatile @Nullable Thread activator;
        public volatile boolean waiting;
        public volatile boolean cancelled;
    }

    StoreLock(File folder, Configuration settings, ScheduledExecutorService timer, Progress progress) {
        super(folder, false, settings, timer);
        this.progress = progress;
    }

    /** No failback, and a clean stop hands over as a crash does. */
    public static HAPolicyConfiguration policy(boolean backup) {
        return backup
                ? new SharedStoreBackupPolicyConfiguration()
                        .setAllowFailBack(false)
                        .setRestartBackup(false)
                        .setFailoverOnServerShutdown(true)
                : new SharedStorePrimaryPolicyConfiguration()
                        .setWaitForActivation(false)
                        .setFailoverOnServerShutdown(true);
    }

    /** A primary that saw its backup serve would go on to announce itself, to itself. */
    @Override
    public boolean isBackupActive() {
        progress.activator = Thread.currentThread();
        return false;
    }

    @Override
    public void startBackup() {
        progress.activator = Thread.currentThread();
    }

    @Override
    public void awaitPrimaryNode() {
        startPrimaryNode().activationComplete();
    }

    @Override
    public ActivateCallback startPrimaryNode() {
        try {
            while (!progress.cancelled) {
                held = tryLock(SERVING);
                progress.waiting = held == null;
                if (held != null) {
                    return super.startPrimaryNode();
                }
                Thread.sleep(POLL_MS);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            throw new NodeManagerException(e);
        }
        // Artemis takes this for a stop, and says nothing.
        throw new NodeManagerException(new ClosedChannelException());
    }

    @Override
    protected FileLock lock(int position) throws ClosedChannelException, ActiveMQLockAcquisitionTimeoutException {
        return position == SERVING ? Objects.requireNonNull(held) : super.lock(position);
    }
}
