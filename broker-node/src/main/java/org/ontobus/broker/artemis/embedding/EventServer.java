package org.ontobus.broker.artemis.embedding;

import java.io.File;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.ActiveMQInvalidFilterExpressionException;
import org.apache.activemq.artemis.api.core.ActiveMQQueueExistsException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.paging.PagingStoreFactory;
import org.apache.activemq.artemis.core.persistence.OperationContext;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.postoffice.PostOffice;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.SecurityAuth;
import org.apache.activemq.artemis.core.security.SecurityStore;
import org.apache.activemq.artemis.core.server.BindingQueryResult;
import org.apache.activemq.artemis.core.server.NodeManager;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.QueueQueryResult;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.server.management.ManagementService;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Audit;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Selectors;
import org.ontobus.broker.artemis.clustering.Doorkeeper;
import org.ontobus.broker.artemis.clustering.Network;
import org.ontobus.broker.artemis.guarding.Checkpoint;
import org.ontobus.broker.artemis.guarding.Gateways;
import org.ontobus.broker.artemis.guarding.Permits;
import org.ontobus.broker.artemis.guarding.QueueGuard;
import org.ontobus.broker.artemis.paging.Spools;
import org.ontobus.broker.artemis.paging.Storage;
import org.ontobus.broker.artemis.protocols.Errand;
import org.ontobus.broker.artemis.protocols.MqttOwners;
import org.ontobus.broker.artemis.protocols.Protocols;
import org.ontobus.broker.artemis.storing.LifeShelf;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.ontology.problems.Limits;

/** Artemis, with the things changed that no plugin can reach. */
public final class EventServer extends ActiveMQServerImpl {
    private static final int PATIENCE_SECONDS = 10;

    private final Set<SimpleString> kept = ConcurrentHashMap.newKeySet();

    /** Read while something is being deleted. That never waits for it, so it cannot deadlock with Artemis' own locks. */
    private final ReadWriteLock deleting = new ReentrantReadWriteLock();

    private volatile boolean stopping;
    private volatile Limits limits = Limits.DEFAULT;
    private volatile Consumer<Runnable> whenCovered = Runnable::run;

    private final String secret;
    public final Doorkeeper doorkeeper;

    /** Null on a node without users. */
    public final @Nullable Checkpoint checkpoint;

    public final StoreLock.Progress activation = new StoreLock.Progress();
    public final Spools spools;
    public final Protocols protocols = new Protocols(this, Addresses::isEvents);
    public final LifeShelf shelf = new LifeShelf(this);

    private interface Deletion {
        void run() throws Exception;
    }

    public EventServer(Configuration configuration, Network network, Bounds bounds, Logins logins) {
        super(configuration);
        spools = new Spools(this, Addresses::staysInMemory, bounds.pageAfter());
        network.configure(configuration);
        secret = network.secret();
        doorkeeper = new Doorkeeper(this, network);
        checkpoint = logins.isOpen() ? null : new Checkpoint(this, logins, doorkeeper);
    }

    /** Sessions and protocols ask this one. The server itself asks its own, so the methods that would are overridden below. */
    @Override
    public SecurityStore getSecurityStore() {
        return checkpoint == null ? super.getSecurityStore() : checkpoint;
    }

    @Override
    protected NodeManager createNodeManager(File folder, boolean replicatingBackup) {
        return new StoreLock(folder, getConfiguration(), getScheduledPool(), activation);
    }

    @Override
    protected StorageManager createStorageManager() {
        Storage storage = new Storage(this, ioCriticalErrorListener, LifeShelf.TYPE);
        getCriticalAnalyzer().add(storage);
        return storage;
    }

    /** Names what runs something once the other nodes know of all subscriptions. */
    public void coverBy(Consumer<Runnable> value) {
        whenCovered = value;
    }

    /** Holds back the answer to this thread's client until then, as replication would, so that no thread waits. */
    public void answerWhenCovered() {
        OperationContext context = getStorageManager().getContext();
        context.replicationLineUp();
        whenCovered.accept(context::replicationDone);
    }

    @Override
    public String validateUser(String user, String password, RemotingConnection connection, String domain)
            throws Exception {
        try {
            return admit(user, password, connection, domain);
        } catch (ActiveMQException refusal) {
            MqttOwners.disown(connection);
            throw refusal;
        }
    }

    private String admit(String user, String password, RemotingConnection connection, String domain) throws Exception {
        doorkeeper.check(user, password, connection);
        if (checkpoint != null) {
            return checkpoint.authenticate(user, password, connection);
        }
        Gateways.admit(user, password, connection == null ? "" : String.valueOf(connection.getRemoteAddress()), secret);
        return super.validateUser(user, password, connection, domain);
    }

    /** Says whether a queue stays even when it is empty and unused. */
    public void keep(SimpleString queue, boolean keep) {
        if (keep) {
            kept.add(queue);
        } else {
            kept.remove(queue);
        }
    }

    /**
     * Artemis deletes a client's temporary queues on another thread, and would stop the journal under it. Nothing temporary
     * outlives the server, so from now on it counts as gone, and the deletions that have begun are waited for.
     */
    public void prepareToStop() {
        stopping = true;
        ManagementService management = getManagementService();
        if (management != null) {
            // The notice of a session that closes meanwhile would find no address, and be logged.
            management.enableNotifications(false);
        }
        try {
            if (deleting.writeLock().tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                deleting.writeLock().unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public @Nullable Queue locateQueue(SimpleString name) {
        if (!stopping) {
            return super.locateQueue(name);
        }
        PostOffice office = getPostOffice();
        return office != null
                        && office.getBinding(name) instanceof QueueBinding binding
                        && !binding.getQueue().isTemporary()
                ? binding.getQueue()
                : null;
    }

    @Override
    protected PagingStoreFactory getPagingStoreFactory() throws Exception {
        return spools.factory(super.getPagingStoreFactory());
    }

    @Override
    public @Nullable AddressInfo getAddressInfo(SimpleString address) {
        // At a start, Artemis deletes each page store that has no address.
        if (!isActive() && spools.isInUse(address)) {
            return new AddressInfo(address);
        }
        PostOffice office = getPostOffice();
        AddressInfo info = office == null ? null : office.getAddressInfo(address);
        return stopping && info != null && info.isTemporary() ? null : info;
    }

    @Override
    public void removeAddressInfo(SimpleString address, SecurityAuth auth, boolean force) throws Exception {
        if (checkpoint != null && auth != null) {
            checkpoint.check(address, CheckType.DELETE_ADDRESS, auth);
        }
        delete(() -> getAddressInfo(address) == null, () -> super.removeAddressInfo(address, auth, force));
    }

    /** Artemis deletes an idle queue that a client has made, though an open transaction may have an event for it. */
    @Override
    public void destroyQueue(
            SimpleString name,
            SecurityAuth session,
            boolean checkConsumerCount,
            boolean removeConsumers,
            boolean forceAutoDeleteAddress,
            boolean onlyIfEmpty)
            throws Exception {
        Queue queue = session == null ? null : locateQueue(name);
        if (checkpoint != null && queue != null) {
            checkpoint.check(queue.getAddress(), name, CheckType.DELETE_DURABLE_QUEUE, session);
            User user = checkpoint.userOf(session);
            if (queue.isDurable() && !queue.isInternalQueue() && !Permits.isOwner(user, queue)) {
                Audit.log(user, "deletes the queue " + name);
            }
        }
        if (!onlyIfEmpty || !kept.contains(name)) {
            delete(
                    () -> locateQueue(name) == null,
                    () -> super.destroyQueue(
                            name, session, checkConsumerCount, removeConsumers, forceAutoDeleteAddress, onlyIfEmpty));
        }
    }

    private void delete(BooleanSupplier gone, Deletion deletion) throws Exception {
        boolean held = deleting.readLock().tryLock();
        try {
            if (!stopping || !gone.getAsBoolean()) {
                deletion.run();
            }
        } finally {
            if (held) {
                deleting.readLock().unlock();
            }
        }
    }

    /** Every subscribe asks this, and Artemis would list the queues by scanning all of them. No topic client needs the list. */
    @Override
    public BindingQueryResult bindingQuery(SimpleString address, boolean newFqqn) throws Exception {
        if (address == null || !Addresses.isEvents(address)) {
            return super.bindingQuery(address, newFqqn);
        }
        AddressSettings settings = getAddressSettingsRepository().getMatch(address.toString());
        AddressInfo info = getAddressInfo(address);
        return new BindingQueryResult(
                info != null,
                info,
                List.of(),
                settings.isAutoCreateQueues(),
                settings.isAutoCreateAddresses(),
                settings.isDefaultPurgeOnNoConsumers(),
                settings.getDefaultMaxConsumers(),
                settings.isDefaultExclusiveQueue(),
                settings.isDefaultLastValueQueue(),
                settings.getDefaultLastValueKey(),
                settings.isDefaultNonDestructive(),
                settings.getDefaultConsumersBeforeDispatch(),
                settings.getDefaultDelayBeforeDispatch());
    }

    public void limitSelectors(Limits value) {
        limits = value;
    }

    /**
     * Artemis parses a selector before our plugin sees it, in quadratic time and with every address locked. The exact
     * limit, which leaves out a selector's options, is applied after that.
     */
    private void checkLength(@Nullable SimpleString selector) throws ActiveMQException {
        if (selector != null && selector.length() / 2 > limits.filterBytes()) {
            throw ActiveMQExceptionType.INVALID_FILTER_EXPRESSION.createException(
                    limits.filterTooLarge().getMessage());
        }
    }

    @Override
    public Queue createQueue(QueueConfiguration queue, boolean ignoreIfExists) throws Exception {
        if (!Addresses.isEvents(queue.getAddress())) {
            checkLength(queue.getFilterString());
            return super.createQueue(queue, ignoreIfExists);
        }
        Errand.complete(queue);
        try {
            checkLength(queue.getFilterString());
            Queue made =
                    super.createQueue(queue.setFilterString(Selectors.wrap(queue.getFilterString())), ignoreIfExists);
            answerWhenCovered();
            return made;
        } catch (ActiveMQQueueExistsException e) {
            throw e;
        } catch (ActiveMQException e) {
            throw Errand.refused(queue.getAddress().toString(), e);
        }
    }

    /** A client that came back and saw another selector than its own would delete its backlog. */
    @Override
    public QueueQueryResult queueQuery(SimpleString name) {
        QueueQueryResult found = super.queueQuery(name);
        Queue queue = found.isExists() && Addresses.isEvents(found.getAddress()) ? locateQueue(found.getName()) : null;
        if (queue == null) {
            return found;
        }
        return new QueueQueryResult(
                QueueConfiguration.of(queue.getQueueConfiguration())
                        .setFilterString(Errand.shown(queue.getAddress(), Selectors.of(queue))),
                found.getConsumerCount(),
                found.getMessageCount(),
                found.isAutoCreateQueues(),
                true,
                found.getDefaultConsumerWindowSize());
    }

    /** Management could change a subscription's filter behind the index's back. */
    @Override
    public Queue updateQueue(QueueConfiguration change, boolean force) throws Exception {
        // At a start, Artemis itself brings the configured queues up to date.
        if (isActive()) {
            QueueGuard.check(change.getName());
        }
        Queue queue = locateQueue(change.getName());
        if (queue != null && Addresses.isEvents(queue.getAddress())) {
            SimpleString current =
                    queue.getFilter() == null ? null : queue.getFilter().getFilterString();
            if (change.getFilterString() != null
                    && !change.getFilterString().equals(current)
                    && !change.getFilterString().equals(Selectors.of(queue))) {
                throw new ActiveMQInvalidFilterExpressionException(
                        "a subscription's selector cannot be changed; subscribe again");
            }
            change.setFilterString(current);
        }
        return super.updateQueue(change, force);
    }
}
