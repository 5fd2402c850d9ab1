/* Times F_p operations, and the two ladders of Nad24, in Montgomery arithmetic on four words.
 *
 * Usage: ladders ROUNDS P ONE A24_RE A24_IM SCALAR [K X_IM]...
 * Numbers in capitals after ROUNDS are 64 hex digits, and K is decimal. Field elements are in
 * Montgomery form, P is odd and below 2^255, and X_IM is the element K.
 * Each line of output is a name, the least nanoseconds of a call over the rounds, and its result.
 */
#define _POSIX_C_SOURCE 199309L
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* As in a library with assembly routines, every operation in F_p is a call. */
#define ROUTINE static __attribute__((noinline))
#define EACH_WORD(i) _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++)
enum { POOL = 8, CALLS = 2000, MAX_LADDERS = 64 };

typedef unsigned __int128 wide;
typedef struct { uint64_t word[4]; } fp;
typedef struct { fp re, im; } fp2;
typedef struct { fp2 X, Z; } point;

static fp p;
static uint64_t minus_inverse; /* -1/p modulo 2^64 */

static inline uint64_t subtract(fp *r, const fp *a, const fp *b) {
    uint64_t borrow = 0;
    EACH_WORD(i) {
        wide t = (wide)a->word[i] - b->word[i] - borrow;
        r->word[i] = (uint64_t)t, borrow = (uint64_t)(t >> 64) & 1;
    }
    return borrow;
}

static inline void add_masked(fp *r, const fp *a, const fp *b, uint64_t mask) {
    wide t = 0;
    EACH_WORD(i) t += (wide)a->word[i] + (b->word[i] & mask), r->word[i] = (uint64_t)t, t >>= 64;
}

static inline void difference(fp *r, const fp *a, const fp *b) {
    fp t;
    uint64_t borrow = subtract(&t, a, b);
    add_masked(r, &t, &p, -borrow);
}

ROUTINE void fp_sub(fp *r, const fp *a, const fp *b) { difference(r, a, b); }

ROUTINE void fp_add(fp *r, const fp *a, const fp *b) {
    fp t;
    add_masked(&t, a, b, UINT64_MAX);
    difference(r, &t, &p);
}

ROUTINE void fp_mul(fp *r, const fp *a, const fp *b) {
    fp t = {{0}};
    EACH_WORD(i) {
        wide product = 0, reduced = 0;
        uint64_t q = (t.word[0] + a->word[0] * b->word[i]) * minus_inverse;
        EACH_WORD(j) {
            product += (wide)a->word[j] * b->word[i] + t.word[j];
            reduced += (wide)q * p.word[j] + (uint64_t)product;
            if (j) t.word[j - 1] = (uint64_t)reduced;
            product >>= 64, reduced >>= 64;
        }
        t.word[3] = (uint64_t)(product + reduced);
    }
    difference(r, &t, &p);
}

static void fp2_add(fp2 *r, const fp2 *a, const fp2 *b) {
    fp_add(&r->re, &a->re, &b->re), fp_add(&r->im, &a->im, &b->im);
}

static void fp2_sub(fp2 *r, const fp2 *a, const fp2 *b) {
    fp_sub(&r->re, &a->re, &b->re), fp_sub(&r->im, &a->im, &b->im);
}

static void fp2_mul(fp2 *r, const fp2 *a, const fp2 *b) { /* 3m + 5a */
    fp s, t, real, imaginary;
    fp_add(&s, &a->re, &a->im), fp_add(&t, &b->re, &b->im);
    fp_mul(&real, &a->re, &b->re), fp_mul(&imaginary, &a->im, &b->im), fp_mul(&s, &s, &t);
    fp_add(&t, &real, &imaginary), fp_sub(&r->re, &real, &imaginary), fp_sub(&r->im, &s, &t);
}

static void fp2_sqr(fp2 *r, const fp2 *a) { /* 2m + 3a */
    fp s, t, half;
    fp_add(&s, &a->re, &a->im), fp_sub(&t, &a->re, &a->im);
    fp_mul(&half, &a->re, &a->im), fp_mul(&r->re, &s, &t), fp_add(&r->im, &half, &half);
}

static void fp2_mul_by_additions(fp2 *S, int k) { /* Algorithm 3: (2k + 2)a */
    fp2 sum = {{{0}}, {{0}}};
    while (k--) fp2_add(&sum, &sum, S);
    fp_sub(&S->re, &S->re, &sum.im), fp_add(&S->im, &S->im, &sum.re);
}

typedef struct { fp2 one, a24, x; fp scalar; int k, additions; } ladder_input;

/* xDBLADD as Nad24 counts it, with products by the two denominators: 8M + 4S + 8A. */
static void step(point *P, point *Q, const ladder_input *in) {
    fp2 plus, minus, U, V;
    fp2_add(&plus, &P->X, &P->Z), fp2_sub(&minus, &P->X, &P->Z);
    fp2_add(&U, &Q->X, &Q->Z), fp2_sub(&V, &Q->X, &Q->Z);
    fp2_mul(&U, &U, &minus), fp2_mul(&V, &V, &plus);
    fp2_add(&Q->X, &U, &V), fp2_sub(&Q->Z, &U, &V);
    fp2_sqr(&Q->X, &Q->X), fp2_sqr(&Q->Z, &Q->Z), fp2_mul(&Q->X, &Q->X, &in->one);
    if (in->additions) fp2_mul_by_additions(&Q->Z, in->k);
    else fp2_mul(&Q->Z, &Q->Z, &in->x);
    fp2_sqr(&plus, &plus), fp2_sqr(&minus, &minus), fp2_sub(&U, &plus, &minus);
    fp2_mul(&minus, &minus, &in->one), fp2_mul(&V, &in->a24, &U), fp2_mul(&P->X, &plus, &minus);
    fp2_add(&V, &V, &minus), fp2_mul(&P->Z, &U, &V);
}

static point ladder(const ladder_input *in) {
    point R[2] = {{in->one, {{{0}}, {{0}}}}, {in->x, in->one}};
    for (int i = 255, started = 0; i >= 0; i--) {
        int bit = in->scalar.word[i / 64] >> i % 64 & 1;
        if ((started |= bit)) step(&R[bit], &R[1 - bit], in);
    }
    return R[0];
}

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return 1e9 * (double)t.tv_sec + (double)t.tv_nsec;
}

static void keep_least(double *least, double start, int calls) {
    double each = (now() - start) / calls;
    if (*least == 0 || each < *least) *least = each;
}

static fp parsed(const char *hex) {
    fp r;
    uint64_t *w = r.word;
    const char *format = "%16" SCNx64 "%16" SCNx64 "%16" SCNx64 "%16" SCNx64;
    if (strlen(hex) != 64 || sscanf(hex, format, w + 3, w + 2, w + 1, w) != 4) {
        fprintf(stderr, "ladders: expected 64 hex digits\n");
        exit(2);
    }
    return r;
}

static void print_element(const fp2 *x) {
    for (int i = 7; i >= 0; i--)
        printf("%s%016" PRIx64, i % 4 == 3 ? " " : "", (i > 3 ? x->re : x->im).word[i % 4]);
}

static const char *const OPERATIONS[] = {"m", "a", "subtraction", "M", "S", "A"};
enum { OPERATION_COUNT = sizeof OPERATIONS / sizeof *OPERATIONS };

static void time_operations(fp2 *pool, double *least) {
#define TIME(slot, call)                                       \
    do {                                                       \
        double start = now();                                  \
        for (int n = 0; n < CALLS; n++) {                      \
            fp2 *x = pool + n % POOL, *y = pool + (n + 5) % POOL; \
            (void)y, call;                                     \
        }                                                      \
        keep_least(least + slot, start, CALLS);                \
    } while (0)
    TIME(0, fp_mul(&x->re, &x->re, &y->im));
    TIME(1, fp_add(&x->re, &x->re, &y->im));
    TIME(2, fp_sub(&x->im, &x->im, &y->re));
    TIME(3, fp2_mul(x, x, y));
    TIME(4, fp2_sqr(x, x));
    TIME(5, fp2_add(x, x, y));
}

int main(int count, char **arguments) {
    int ladders = count - 7;
    if (ladders < 2 || ladders % 2 || ladders > MAX_LADDERS) {
        fprintf(stderr, "usage: ladders ROUNDS P ONE A24_RE A24_IM SCALAR [K X_IM]...\n");
        return 2;
    }
    p = parsed(arguments[2]);
    minus_inverse = 1;
    for (int i = 0; i < 6; i++) minus_inverse *= 2 + p.word[0] * minus_inverse; /* Newton */
    fp2 one = {parsed(arguments[3]), {{0}}}, a24 = {parsed(arguments[4]), parsed(arguments[5])};
    fp2 pool[POOL] = {a24};
    for (int i = 1; i < POOL; i++) fp2_mul(pool + i, pool + i - 1, &a24);
    ladder_input inputs[MAX_LADDERS];
    for (int i = 0; i < ladders; i++) {
        char **pair = arguments + 7 + i / 2 * 2;
        fp2 x = {one.re, parsed(pair[1])};
        inputs[i] = (ladder_input){one, a24, x, parsed(arguments[6]), atoi(pair[0]), i % 2};
    }
    double operation_ns[OPERATION_COUNT] = {0}, ladder_ns[MAX_LADDERS] = {0};
    point results[MAX_LADDERS] = {{one, one}};
    for (int round = atoi(arguments[1]); round > 0; round--) { /* in turn, against drift */
        time_operations(pool, operation_ns);
        for (int i = 0; i < ladders; i++) {
            double start = now();
            results[i] = ladder(inputs + i);
            keep_least(ladder_ns + i, start, 1);
        }
    }
    for (int i = 0; i < OPERATION_COUNT; i++) printf("%s %.3f\n", OPERATIONS[i], operation_ns[i]);
    for (int i = 0; i < ladders; i++) {
        printf("%d%c %.0f", inputs[i].k, "*+"[i % 2], ladder_ns[i]);
        print_element(&results[i].X), print_element(&results[i].Z), putchar('\n');
    }
    return 0;
}
