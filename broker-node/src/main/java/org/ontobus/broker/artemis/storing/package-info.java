/** Keeps the node's own records and messages in Artemis' journals, so that they share its transactions. */
@NullMarked
package org.ontobus.broker.artemis.storing;

import org.jspecify.annotations.NullMarked;
