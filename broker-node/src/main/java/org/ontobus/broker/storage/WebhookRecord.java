package org.ontobus.broker.storage;

/**
 * A webhook, apart from its subscription's queue. A stored format.
 *
 * @param topic and {@code selector} are what it has subscribed to
 * @param authorization the value of that header, or empty
 * @param attempts how often an event is tried
 * @param backoffMs the pause after the first failure, which then doubles
 * @param paused why it sends nothing, or empty
 */
public record WebhookRecord(
        String owner,
        String url,
        String topic,
        String selector,
        String secret,
        String authorization,
        int attempts,
        long backoffMs,
        long timeoutMs,
        String paused) {
    public WebhookRecord pausedFor(String reason) {
        return new WebhookRecord(
                owner, url, topic, selector, secret, authorization, attempts, backoffMs, timeoutMs, reason);
    }

    /** Without the secrets, of which the URL may be one. */
    @Override
    public String toString() {
        return "a webhook of " + owner + " on " + topic;
    }
}
