/* A line that shows how far long work has come. It appears only where standard error is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

/* Cheap enough to call once a buffer. A negative fraction means that the total is not known. */
void progress_show(const char *activity, double fraction);

/* Safe in a signal handler. */
void progress_clear(void);

/* For when results start to appear on the same terminal. */
void progress_disable(void);

#endif
