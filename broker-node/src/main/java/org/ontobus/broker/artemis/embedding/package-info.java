/** Configures the server, and changes what it would do wrongly or slowly for events. */
@NullMarked
package org.ontobus.broker.artemis.embedding;

import org.jspecify.annotations.NullMarked;
