/** Bounds the work, and with it the memory, that one filter or mapping may spend on one event. */
@NullMarked
package org.ontobus.ontology.work;

import org.jspecify.annotations.NullMarked;
