package org.ontobus.correlation.queries.talking;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The claims that other nodes have withdrawn, for as long as they must still count. A node that was out of touch hears the
 * others in any order. If it struck out a query's old claim before it had the new one, it would let go of the events that it
 * has kept for that query. Used by one thread.
 */
public final class Withdrawals {
    /** How long all nodes must be in touch, for each to have been heard. */
    private static final int SETTLING_MS = 2000;

    private static final int PATIENCE_MS = 30_000;

    private final Company company;
    private final Map<Directory.Claim, Long> since = new HashMap<>();
    private long missedAt = Long.MIN_VALUE;

    public Withdrawals(Company company) {
        this.company = company;
    }

    public void add(Directory.Claim claim) {
        since.putIfAbsent(claim, company.elapsed());
    }

    /** It is posted again. */
    public void cancel(Directory.Claim claim) {
        since.remove(claim);
    }

    /** Those to strike out now: the outranked, and those whose query no node turns out to have. */
    public List<Directory.Claim> takeDue(Directory directory) {
        if (since.isEmpty()) {
            return List.of();
        }
        long now = company.elapsed();
        if (!company.others().stream().allMatch(company::isReachable)) {
            missedAt = now;
        }
        List<Directory.Claim> due = since.entrySet().stream()
                .filter(each -> !each.getKey()
                                .equals(directory.live(each.getKey().posting().name()))
                        || now - Math.max(each.getValue(), missedAt) >= SETTLING_MS
                        || now - each.getValue() >= PATIENCE_MS)
                .map(Map.Entry::getKey)
                .toList();
        due.forEach(since::remove);
        return due;
    }
}
