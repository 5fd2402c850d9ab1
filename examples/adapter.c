/* An adapter for xdbl and ladder, at any p = 3 mod 4 below 2^511. It is not constant-time.
 *
 *     cc -O2 -o adapter examples/adapter.c
 *     isogeny-tools crosscheck ladder -- ./adapter
 *
 * To check your own library, keep main() and what reads and prints, and replace the arithmetic.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = 8, BITS = 64 * WORDS };
typedef unsigned __int128 wide;
typedef struct { uint64_t word[WORDS]; } number;
typedef struct { number re, im; } fp2;
typedef struct { fp2 X, Z; } point;

static number p, R2; /* elements are kept times R = 2^BITS */
static uint64_t minus_inverse;
static const number ZERO = {{0}}, ONE = {{1}};

/* Arithmetic */

static number sub(number a, number b) {
    wide borrow = 0, carry = 0;
    for (int i = 0; i < WORDS; i++) {
        wide t = (wide)a.word[i] - b.word[i] - borrow;
        a.word[i] = (uint64_t)t, borrow = t >> 64 & 1;
    }
    for (int i = 0; i < WORDS && borrow; i++)
        carry += (wide)a.word[i] + p.word[i], a.word[i] = (uint64_t)carry, carry >>= 64;
    return a;
}

static number add(number a, number b) { return sub(a, sub(ZERO, b)); }

static number mul(number a, number b) {
    number t = ZERO;
    for (int i = 0; i < WORDS; i++) {
        wide product = 0, reduced = 0;
        uint64_t q = (t.word[0] + a.word[0] * b.word[i]) * minus_inverse;
        for (int j = 0; j < WORDS; j++, product >>= 64, reduced >>= 64) {
            product += (wide)a.word[j] * b.word[i] + t.word[j];
            reduced += (wide)q * p.word[j] + (uint64_t)product;
            if (j) t.word[j - 1] = (uint64_t)reduced;
        }
        t.word[WORDS - 1] = (uint64_t)(product + reduced);
    }
    return sub(t, p);
}

static void set_prime(number prime) {
    p = prime, minus_inverse = 1, R2 = ONE;
    for (int i = 0; i < 6; i++) minus_inverse *= 2 + p.word[0] * minus_inverse;
    for (int i = 0; i < 2 * BITS; i++) R2 = add(R2, R2);
}

static fp2 add2(fp2 a, fp2 b) { return (fp2){add(a.re, b.re), add(a.im, b.im)}; }
static fp2 sub2(fp2 a, fp2 b) { return (fp2){sub(a.re, b.re), sub(a.im, b.im)}; }
static fp2 mul2(fp2 a, fp2 b) {
    return (fp2){sub(mul(a.re, b.re), mul(a.im, b.im)), add(mul(a.re, b.im), mul(a.im, b.re))};
}
static fp2 sqr2(fp2 a) { return mul2(a, a); }
static int is_zero(fp2 a) { return !memcmp(&a, &(fp2){ZERO, ZERO}, sizeof a); }

static point xdbl(fp2 A, point P) {
    fp2 XX = sqr2(P.X), ZZ = sqr2(P.Z), XZ = mul2(P.X, P.Z);
    fp2 quarter = mul2(XZ, add2(add2(XX, ZZ), mul2(A, XZ))), half = add2(quarter, quarter);
    return (point){sqr2(sub2(XX, ZZ)), add2(half, half)};
}

static point xadd(point P, point Q, point D) {
    fp2 U = sub2(mul2(P.X, Q.X), mul2(P.Z, Q.Z)), V = sub2(mul2(P.X, Q.Z), mul2(P.Z, Q.X));
    return (point){mul2(D.Z, sqr2(U)), mul2(D.X, sqr2(V))};
}

static point ladder(fp2 A, number m, point P) {
    point R[2] = {{{ONE, ZERO}, {ZERO, ZERO}}, P};
    if (is_zero(P.X) || is_zero(P.Z)) return R[m.word[0] & 1]; /* xadd fails on these */
    for (int i = BITS - 1; i >= 0; i--) {
        int bit = m.word[i / 64] >> i % 64 & 1;
        R[!bit] = xadd(R[0], R[1], P), R[bit] = xdbl(A, R[bit]);
    }
    return R[0];
}

/* Reading and printing. After its key, a value is hex strings among brackets and commas. */

static const char *cursor;
static int digits_of_p, too_large;

static void seek(const char *line, const char *key) { cursor = strstr(line, key) + strlen(key); }

static number read_number(int *digits) {
    const char *start = strchr(cursor, '"') + 1, *end = strchr(start, '"');
    number n = ZERO;
    too_large |= end - start > BITS / 4;
    for (int i = 0; i < end - start && i < BITS / 4; i++) {
        char digit[] = {end[-1 - i], 0};
        n.word[i / 16] |= strtoull(digit, NULL, 16) << i % 16 * 4;
    }
    if (digits) *digits = (int)(end - start);
    cursor = end + 1;
    return n;
}

static fp2 read_element(void) {
    number re = read_number(NULL), im = read_number(NULL);
    return (fp2){mul(re, R2), mul(im, R2)};
}

static void print_number(number x, const char *after) {
    x = mul(x, ONE);
    putchar('"');
    for (int i = digits_of_p - 1; i >= 0; i--) printf("%x", (int)(x.word[i / 16] >> i % 16 * 4 & 15));
    printf("\"%s", after);
}

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        int is_ladder = strstr(line, "\"operation\":\"ladder\"") != NULL;
        too_large = 0;
        seek(line, "\"id\":"), printf("{\"id\":%d,", atoi(cursor));
        seek(line, "\"p\":");
        number prime = read_number(&digits_of_p), m = ZERO;
        if (is_ladder) seek(line, "\"m\":"), m = read_number(NULL);
        if (too_large || prime.word[WORDS - 1] >> 63 || !(is_ladder || strstr(line, "\"xdbl\""))) {
            puts("\"skip\":true}");
        } else {
            set_prime(prime);
            seek(line, "\"A\":");
            fp2 A = read_element();
            point P;
            seek(line, "\"P\":"), P.X = read_element(), P.Z = read_element();
            point R = is_ladder ? ladder(A, m, P) : xdbl(A, P);
            printf("\"output\":{\"R\":[[");
            print_number(R.X.re, ","), print_number(R.X.im, "],[");
            print_number(R.Z.re, ","), print_number(R.Z.im, "]]}}\n");
        }
        fflush(stdout); /* the oracle waits for each line */
    }
    return 0;
}
