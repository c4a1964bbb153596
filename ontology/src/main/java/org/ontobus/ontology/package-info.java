/** Where a program starts: load {@link Schemas}, read with an {@link EventReader}, write in a {@link Format}. */
@NullMarked
package org.ontobus.ontology;

import org.jspecify.annotations.NullMarked;
