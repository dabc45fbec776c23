"""Ping-pong on an uneven table: when should the players switch ends?"""

from puzzlehall_models.puzzles.pingpong.puzzle import PingPong

__all__ = ["PingPong"]
