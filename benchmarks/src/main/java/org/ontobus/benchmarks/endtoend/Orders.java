package org.ontobus.benchmarks.endtoend;

/** The events: numbered orders of about 300 bytes, each for one of so many accounts. */
record Orders(int accounts) {
    static final String TOPIC = "events.Order";
    static final double PRICE = 42.5;

    /** A prime, so that orders visit every account, though not in the order in which they subscribed. */
    private static final long STRIDE = 7919;

    static String accountName(int account) {
        return "account-" + (1_000_000 + account);
    }

    /** Reads the same as a filter on the content and as one on message properties. */
    static String selector(int account) {
        return "account = '" + accountName(account) + "' AND price < 100";
    }

    int account(int number) {
        return (int) (number * STRIDE % accounts);
    }

    String xml(int number) {
        return "<Order xmlns=\"urn:example:trade\"><number>" + number + "</number>"
                + "<account>" + accountName(account(number)) + "</account>"
                + "<placed>2031-03-14T06:25:00Z</placed><item>Sandbags, hessian, filled</item>"
                + "<quantity>40</quantity><price>" + PRICE + "</price><currency>EUR</currency>"
                + "<note>Leave them at the north gate, and ring the duty warden</note></Order>";
    }
}
