package org.ontobus.broker.sharing;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ontobus.broker.access.Account;
import org.ontobus.broker.access.Foresight;
import org.ontobus.broker.access.Grants;
import org.ontobus.broker.access.User;
import org.ontobus.broker.access.Users;
import org.ontobus.broker.grid.Board;
import org.ontobus.broker.grid.Grid;
import org.ontobus.ontology.events.Digest;

/**
 * Posts the rights of this node's users, and keeps those of the others'. An event is matched where it is published, but by the
 * rights that the subscriber's own node gives. No password travels. Safe for any thread.
 */
public final class Owners implements Users.Listener {
    private final Board.Column<Grants> column;
    private final Supplier<Foresight> foresight;
    private final Map<String, String> postedKeys = new ConcurrentHashMap<>();
    private final Map<Id, Theirs> theirs = new ConcurrentHashMap<>();
    private volatile BiConsumer<String, Grants> watcher = (who, grants) -> {};

    private record Id(UUID node, String name) {}

    /** A change is posted before what it replaces is withdrawn, so for a moment there are two. */
    private final class Theirs {
        final Map<String, Grants> byKey = new LinkedHashMap<>();
        final String who;
        final User user;
        volatile Grants latest = Grants.NONE;

        Theirs(Id id) {
            who = id.node + " " + id.name;
            user = new Account(id.name, () -> latest, foresight);
        }

        synchronized void change(Consumer<Map<String, Grants>> change) {
            change.accept(byKey);
            latest = byKey.values().stream().reduce(Grants.NONE, (earlier, later) -> later);
            watcher.accept(who, latest);
        }
    }

    /** Before the grid is started. */
    public Owners(Grid grid, Supplier<Foresight> foresight) {
        this.foresight = foresight;
        column = grid.board().column("rights", Grants.class, new Board.Reader<>() {
            @Override
            public void put(UUID node, String key, Grants grants) {
                find(node, nameIn(key)).change(all -> all.put(key, grants));
            }

            @Override
            public void remove(UUID node, String key) {
                find(node, nameIn(key)).change(all -> all.remove(key));
            }
        });
    }

    /** Tells of the rights of each user of another node, under a name for both: now, and at each change. */
    public void watch(BiConsumer<String, Grants> value) {
        watcher = value;
        theirs.values().forEach(each -> each.change(unchanged -> {}));
    }

    /** A user of another node, who may do nothing until that node has said otherwise. */
    public User of(UUID node, String name) {
        return find(node, name).user;
    }

    @Override
    public void rightsChanged(String name, Grants now) {
        String key = new Digest().add(now.toString()).hex(16) + " " + name;
        boolean any = !now.equals(Grants.NONE);
        if (any) {
            column.post(key, now, true);
        }
        String before = any ? postedKeys.put(name, key) : postedKeys.remove(name);
        if (before != null && !before.equals(key)) {
            column.withdraw(before);
        }
    }

    private Theirs find(UUID node, String name) {
        return theirs.computeIfAbsent(new Id(node, name), Theirs::new);
    }

    private static String nameIn(String key) {
        return key.substring(key.indexOf(' ') + 1);
    }
}
