/** Codes events against the ontology, so that no name goes on the air. */
@NullMarked
package org.ontobus.manet.coding;

import org.jspecify.annotations.NullMarked;
