"""The rules once more, in the plainest way and on the JSON forms alone. It shares no code with the engine."""

RANKS = "A23456789TJQK"
CALCULATION = {"f1": "A23456789TJQK", "f2": "2468TQA3579JK", "f3": "369Q258JA47TK", "f4": "48Q37J26TA59K"}
SUIT_OF = {"f1": "C", "f2": "D", "f3": "H", "f4": "S"}
DIAL = ["TH", "JS", "QD", "KC", "2H", "3S", "4D", "5C", "6H", "7S", "8D", "9C"]
PACK = {rank + suit for rank in RANKS for suit in "CDHS"}


def opening(deal):
    game, fans = deal["game"], deal.get("fans", [])
    piles = {f"t{number}": list(fan) for number, fan in enumerate(fans, 1)}
    piles |= {f"b{number}": [card] for number, card in enumerate(deal.get("bouquet", []), 1)}
    if game == "calculation":
        starters = PACK - set(deal["stock"])
        piles |= {name: [card for card in starters if card[0] == order[0]] for name, order in CALCULATION.items()}
        piles |= {name: [] for name in ("w1", "w2", "w3", "w4", "h")}
    elif game == "grandfathers-clock":
        piles |= {f"f{hour}": [card] for hour, card in enumerate(DIAL, 1)}
    else:
        piles |= {name: ["A" + suit] if game == "trefoil" else [] for name, suit in SUIT_OF.items()}
    return {"game": game, "piles": piles, "stock": len(deal.get("stock", [])), "redeals": len(deal.get("redeals", []))}


def legal_moves(position):
    piles = position["piles"]
    moves = {
        f"{source}-{target}"
        for source in piles
        for target in piles
        if piles[source] and source[0] != "f" and source != target and _fits(position, source, target)
    }
    if position["stock"] and not piles["h"]:
        moves.add("turn")
    if position["redeals"] and any(cards for name, cards in piles.items() if name[0] == "t"):
        moves.add("redeal")
    return moves


def after(position, move, deal):
    piles = {name: list(cards) for name, cards in position["piles"].items()}
    stock, redeals = position["stock"], position["redeals"]
    if move == "turn":
        piles["h"].append(deal["stock"][48 - stock])
        stock -= 1
    elif move == "redeal":
        up = [card for name in SUIT_OF for card in piles[name]]
        left = [card for card in deal["redeals"][2 - redeals] if card not in up]
        piles |= {name: left[3 * int(name[1:]) - 3 :][:3] for name in piles if name[0] == "t"}
        redeals -= 1
    else:
        source, target = move.split("-")
        piles[target].append(piles[source].pop())
    return {**position, "piles": piles, "stock": stock, "redeals": redeals}


def _fits(position, source, target):
    game, piles = position["game"], position["piles"]
    (rank, suit), under = piles[source][-1], piles[target]
    if game == "calculation":
        if target[0] == "f":
            return CALCULATION[target][len(under) :].startswith(rank)
        return source == "h" and target[0] == "w"
    if target[0] == "b":
        return False
    if game == "grandfathers-clock":
        if target[0] == "f":
            top_rank, top_suit = under[-1]
            shows_its_hour = top_rank == RANKS[int(target[1:]) - 1]
            return not shows_its_hour and suit == top_suit and top_rank + rank in RANKS + "A"
        return not under or rank + under[-1][0] in RANKS + "A"
    if target[0] == "f":
        return suit == SUIT_OF[target] and RANKS.index(rank) == len(under)
    if game == "flower-garden":
        return not under or rank + under[-1][0] in RANKS
    if under:
        return suit == under[-1][1] and rank + under[-1][0] in RANKS
    return game == "fan" and rank == "K" and len(piles[source]) > 1
