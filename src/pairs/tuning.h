/* The constants that steer the pair engine. They change its speed and the order of its pairs, never which it finds.
   None depends on the machine, so that every machine gives one order. */
#ifndef ABUT_PAIRS_TUNING_H
#define ABUT_PAIRS_TUNING_H

/* ---- Costs, in processor cycles ---- */

#define SPLIT_COST 14.0    /* to deal a record into its column */
#define GUEST_COST 14.0    /* more for each copy, with the pairs that two guests then find in vain */
#define COLUMN_COST 2500.0 /* to survey and set up a column */
#define SORT_COST 12.0     /* to bucket a record and make its bytes */
#define SPILL_COST 6.0     /* more for each doubling of a column past CACHE_BYTES */
#define BLOCK_COST 2.0     /* to filter a block of candidates, */
#define AXIS_COST 3.0      /* and more for each axis filtered */
#define BRANCH_COST 10.0   /* for a row whose number of blocks the processor cannot foresee */
#define CONFIRM_COST 6.0   /* to test a survivor by its keys */
#define EXACT_COST 10.0    /* to test a pair by its rows */
#define RANK_COST 200.0    /* for the fallback to rank a record on one axis */
#define TREE_HIT_COST 60.0 /* for the fallback to find a pair, with the near misses around it */
#define TREE_COST 40.0     /* for the fallback to pass a record through one node */

#define CACHE_BYTES 262144.0 /* of records: with their sorted copy, about what a second-level cache holds */

/* ---- Survey ---- */

enum {
    UNSURVEYED_RECORDS = 24, /* up to here, testing every pair costs less than a survey */
    MIN_SAMPLES = 16,
    MAX_SAMPLES = 192 /* between the two, the square root of the count: a survey's time grows with the square */
};

#define FENCE 2.0          /* keys further than this many quartile ranges outside the quartiles are outliers */
#define LINE_GAPS 4.0      /* a range's margin in 1D, where all that fall outside it are confirmed against each other */
#define PRIOR_OVERLAPS 4.0 /* with fewer seen in the sample, trust the sizes more than the count */
#define MAX_CROWDING 3.0   /* more would let one large box in the sample pass for a cluster */
#define CELLS_PER_BOX 3.0  /* of the filter: more passes fewer near misses, but more boxes a multiple of 256 away */

/* ---- Split ---- */

enum {
    MAX_COLUMNS = 1024, /* more would write to more cache lines at once than a core keeps */
    MAX_DEPTH = 16,
    MAX_STRIPES = 128,       /* more even out the threads, but each has counters of its own */
    STREAMED_RECORDS = 16384 /* a set this large is likely to be split, and its threads load it as they count */
};

/* All the splits above a column may multiply the records by this, doubled for each axis past four, where the fallback
   is a poorer choice; */
#define COPY_BUDGET 4.0
#define SPLIT_COPIES 3.0     /* one split by this, */
#define LARGE_COPIES 1.6     /* and one of more than LARGE_RECORDS by this, which bounds the scratch memory */
#define LARGE_RECORDS 500000 /* a larger set is also loaded twice rather than kept */
#define SPLIT_PROGRESS 0.9   /* a split must leave no more than this share of the possible pairs */
#define SURPRISE 3.0         /* counted candidates above this many times the estimate call for a new plan */

/* ---- Sweep ---- */

enum {
    PROBE_KEYS = 64,     /* a set with no more records times key axes is tested against every record of the other */
    PROBED_RECORDS = 96, /* so are the records of a whole search no larger than this */
    PROBE_TASK_RECORDS = 8192,
    LINE_BUCKETS = 2,        /* per record in 1D, where no filter removes the near misses of a coarser sort */
    NARROW_CANDIDATES = 20,  /* per record: under this, half a block at a time wastes less */
    FEW_CANDIDATES = 128,    /* per record: never worth a second thought */
    FEW_LINE_CANDIDATES = 6, /* the same in 1D, where each is confirmed */
    CANDIDATE_SAMPLES = 128, /* looked at before choosing the fallback */
    SCANNED_RECORDS = 48,    /* the fallback scans a list this short instead of descending */
    TASK_CANDIDATES = 1 << 17
};

/* ---- Runs ---- */

enum {
    MIN_ORDERED_RECORDS = 1024, /* fewer are sorted about as soon as they are cut into runs */
    RUN_WINDOWS = 8,            /* samples of neighbouring rows, */
    RUN_WINDOW = 32,            /* this many in each */
    MIN_RUN_ROWS = 8,           /* on average in those; shorter runs save too little */
    ROWS_PER_RUN_PAIR = 4,      /* with more pairs of runs than that, sorting the rows is quicker after all */
    TASK_RUN_PAIRS = 1024
};

/* ---- Threads and results. These do not change the order. ---- */

enum {
    SHARED_RECORDS = 8192,  /* a smaller column is done before another thread could wake */
    WORKER_PAIRS = 1 << 18, /* a worker's results wait here for their turn; more means fewer pauses */
    WAVE_TASKS = 1024,
    VISIT_PAIRS = 4096,
    STEPS_PER_POLL = 2048,     /* a few milliseconds between calls of the progress hook */
    UNCOUNTED_PAIRS = 1 << 23, /* a result that outgrows this, and */
    UNCOUNTED_PER_ROW = 32     /* this many a row, is counted before it may take more memory */
};

#endif
