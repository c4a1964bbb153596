/** The commands that look at a running grid, and act on it. */
@NullMarked
package org.ontobus.cli.operating;

import org.jspecify.annotations.NullMarked;
