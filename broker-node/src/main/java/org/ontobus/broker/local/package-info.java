/** Publishing and subscribing from inside the node, for those who come by HTTP and so have no session on the broker. */
@NullMarked
package org.ontobus.broker.local;

import org.jspecify.annotations.NullMarked;
