// Written by `make schema` from games/baccarat/cards/pay_table.py, which explains each field.
// The receipt checker carries this copy, so it never asks a server what a spot pays.

/** @type {SpotTerms[]} */
// prettier-ignore
export const PAY_TABLE = [
  {
    "spot": "player_bonus",
    "is_side_bet": true,
    "key": "A",
    "lines": [
      {
        "words": "Player wins with a natural",
        "when": {
          "winner": "player",
          "natural": true
        },
        "pays": 1
      },
      {
        "words": "Player wins by 4, with no natural",
        "when": {
          "winner": "player",
          "margin": 4
        },
        "pays": 1
      },
      {
        "words": "Player wins by 5, with no natural",
        "when": {
          "winner": "player",
          "margin": 5
        },
        "pays": 2
      },
      {
        "words": "Player wins by 6, with no natural",
        "when": {
          "winner": "player",
          "margin": 6
        },
        "pays": 4
      },
      {
        "words": "Player wins by 7, with no natural",
        "when": {
          "winner": "player",
          "margin": 7
        },
        "pays": 6
      },
      {
        "words": "Player wins by 8, with no natural",
        "when": {
          "winner": "player",
          "margin": 8
        },
        "pays": 10
      },
      {
        "words": "Player wins by 9, with no natural",
        "when": {
          "winner": "player",
          "margin": 9
        },
        "pays": 30
      },
      {
        "words": "A tie of naturals",
        "when": {
          "winner": "tie",
          "natural": true
        },
        "pays": 0
      }
    ],
    "countable": true
  },
  {
    "spot": "either_pair",
    "is_side_bet": true,
    "key": "E",
    "lines": [
      {
        "words": "Either hand has a pair",
        "when": {
          "either_pair": true
        },
        "pays": 5
      }
    ],
    "countable": true
  },
  {
    "spot": "perfect_pair",
    "is_side_bet": true,
    "key": "F",
    "lines": [
      {
        "words": "Either hand has a pair of one suit",
        "when": {
          "perfect_pair": true
        },
        "pays": 25
      }
    ],
    "countable": true
  },
  {
    "spot": "banker_bonus",
    "is_side_bet": true,
    "key": "S",
    "lines": [
      {
        "words": "Banker wins with a natural",
        "when": {
          "winner": "banker",
          "natural": true
        },
        "pays": 1
      },
      {
        "words": "Banker wins by 4, with no natural",
        "when": {
          "winner": "banker",
          "margin": 4
        },
        "pays": 1
      },
      {
        "words": "Banker wins by 5, with no natural",
        "when": {
          "winner": "banker",
          "margin": 5
        },
        "pays": 2
      },
      {
        "words": "Banker wins by 6, with no natural",
        "when": {
          "winner": "banker",
          "margin": 6
        },
        "pays": 4
      },
      {
        "words": "Banker wins by 7, with no natural",
        "when": {
          "winner": "banker",
          "margin": 7
        },
        "pays": 6
      },
      {
        "words": "Banker wins by 8, with no natural",
        "when": {
          "winner": "banker",
          "margin": 8
        },
        "pays": 10
      },
      {
        "words": "Banker wins by 9, with no natural",
        "when": {
          "winner": "banker",
          "margin": 9
        },
        "pays": 30
      },
      {
        "words": "A tie of naturals",
        "when": {
          "winner": "tie",
          "natural": true
        },
        "pays": 0
      }
    ],
    "countable": true
  },
  {
    "spot": "player_pair",
    "is_side_bet": false,
    "key": "Q",
    "lines": [
      {
        "words": "Player has a pair",
        "when": {
          "player_pair": true
        },
        "pays": "pair_pays"
      }
    ],
    "countable": true
  },
  {
    "spot": "tie",
    "is_side_bet": false,
    "key": "T",
    "lines": [
      {
        "words": "The totals are equal",
        "when": {
          "winner": "tie"
        },
        "pays": "tie_pays"
      }
    ],
    "countable": false
  },
  {
    "spot": "banker_pair",
    "is_side_bet": false,
    "key": "W",
    "lines": [
      {
        "words": "Banker has a pair",
        "when": {
          "banker_pair": true
        },
        "pays": "pair_pays"
      }
    ],
    "countable": true
  },
  {
    "spot": "player",
    "is_side_bet": false,
    "key": "P",
    "lines": [
      {
        "words": "Player wins",
        "when": {
          "winner": "player"
        },
        "pays": 1
      },
      {
        "words": "A tie",
        "when": {
          "winner": "tie"
        },
        "pays": 0
      }
    ],
    "countable": false
  },
  {
    "spot": "banker",
    "is_side_bet": false,
    "key": "B",
    "lines": [
      {
        "words": "Banker wins on 6",
        "when": {
          "winner": "banker",
          "banker_total": 6
        },
        "pays": 1,
        "per": 2,
        "given": {
          "banker_six_pays_half": true
        },
        "on_cloth": "on 6"
      },
      {
        "words": "Banker wins on another total",
        "when": {
          "winner": "banker"
        },
        "pays": 1,
        "given": {
          "banker_six_pays_half": true
        }
      },
      {
        "words": "Banker wins",
        "when": {
          "winner": "banker"
        },
        "pays": 1,
        "less_commission": true,
        "given": {
          "banker_six_pays_half": false
        }
      },
      {
        "words": "A tie",
        "when": {
          "winner": "tie"
        },
        "pays": 0
      }
    ],
    "countable": false
  }
];
